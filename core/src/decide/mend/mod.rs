//! What would make an impossible level completable: a few edits, or one setting. A witness proves each, and the edits
//! name the cause.

mod draft;
mod name;
mod plan;
mod setting;
mod trial;

pub use self::draft::Edit;
use self::draft::{Draft, can_fill};
use self::name::{Crossing, Scene};
use self::plan::Planner;
use self::setting::nearest_setting;
use self::trial::{is_proved, trial};
use super::cause::is_on_plank;
use super::prove::keep_if_winning;
use super::sides::way_out;
use super::{Character, FirstTry, Precision, Reach, Setting, Setup};
use crate::map::lean::Order;
use crate::play::{Cause, CauseKind, Game, Inputs};
use crate::{Cell, Scratch, Shape};

/// What an edit is worth in cells of the way: first so much that few are made, and then so little that some are found.
const PRICES: [u32; 2] = [40, 4];
/// How many plans may turn out not to win.
const PLANS: usize = 8;
/// How many solids are tried in a gap beside a plank that is too high.
const STONES: usize = 3;

/// What makes an impossible level completable. Either part may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mend {
    /// All of these together.
    pub edits: Vec<Edit>,
    /// Wins the edited level.
    pub witness: Inputs,
    /// This wins the level as it is.
    pub setting: Option<Setting>,
}

/// Rewrites `cause`, which is why the level is impossible, by what it finds.
pub(super) fn mend<C: Character>(setup: &Setup<C>, cause: &mut Cause, scratch: &mut Scratch) -> Mend {
    let (character, level) = (setup.character, setup.game.level());
    let (mut draft, mut mend) = (Draft::new(level), Mend::default());
    // A way round a locked door is no answer to it.
    let is_about_things = [CauseKind::Locked, CauseKind::MissingItem, CauseKind::WrongWay].contains(&cause.kind);
    if !is_about_things && !level.goals.is_empty() {
        mend = PRICES.iter().find_map(|&price| find_edits(setup, price, &mut draft, scratch)).unwrap_or_default();
        // Among things, a cause tells a story that no one crossing does.
        if level.things.is_empty() {
            rename(setup, cause, &mut mend, &mut draft, scratch);
        }
    }
    let wins_with = |timer: &Setting| character.with(*timer).is_some_and(|it| is_proved(&it, level, scratch));
    if let Some(timer @ Setting { key, .. }) = character.whole_timer().filter(wins_with) {
        cause.message += &format!(
            "; but `{key}` is a whole number of ticks, an engine that counts in floats may give one more, and that wins"
        );
        mend.setting = Some(timer);
    } else {
        mend.setting = nearest_setting(character, level, cause.kind, scratch);
    }
    mend
}

fn find_edits<C: Character>(setup: &Setup<C>, price: u32, draft: &mut Draft, scratch: &mut Scratch) -> Option<Mend> {
    let (character, mut planner) = (setup.character, Planner::new(setup, price));
    let found = (0..PLANS).find_map(|_| {
        let (edits, mut witness) = planner.next(draft)?;
        let edited = Setup::new(character, draft.with(&edits)).ok()?;
        let wins = keep_if_winning(&edited.game, edited.start.clone(), &mut witness, scratch);
        let stays = way_out(&edited, &witness).is_none();
        Some((if wins && stays { witness } else { trial(character, edited.game.level(), scratch)? }, edits))
    });
    let (mut witness, mut edits) = found?;
    // Stock moves are not all that it can do, so some edits may be needless.
    for index in (0..edits.len()).rev() {
        let fewer = [&edits[..index], &edits[index + 1..]].concat();
        if let Some(other) = (!fewer.is_empty()).then(|| trial(character, draft.with(&fewer), scratch)).flatten() {
            (edits, witness) = (fewer, other);
        }
    }
    Some(Mend { edits, witness, setting: None })
}

/// The cheapest bound that cannot win.
fn refutation<'a, C: Character<Reach: 'a>>(setup: &Setup<C>, scratch: &mut Scratch) -> Option<Box<dyn Reach + 'a>> {
    if let FirstTry::Refuted(reach) = C::try_first(setup, &mut Inputs::default(), scratch) {
        return Some(reach);
    }
    let mut bounds = [Precision::Coarse, Precision::Fine].into_iter().filter_map(|it| setup.bound(it, scratch));
    Some(Box::new(bounds.find(|reach| !reach.may_win())?))
}

fn rename<C: Character>(
    setup: &Setup<C>,
    cause: &mut Cause,
    mend: &mut Mend,
    draft: &mut Draft,
    scratch: &mut Scratch,
) {
    if mend.edits.is_empty() || [CauseKind::FatalSpawn, CauseKind::BuriedGoal].contains(&cause.kind) {
        return;
    }
    let Some(reach) = refutation(setup, scratch) else { return };
    let scene = Scene { setup, reach: &*reach };
    let Some(crossing) = scene.crossing(draft.with(&mend.edits), &mend.edits, &mend.witness) else { return };
    let shown = scene.cause(&crossing, cause.kind);
    if shown.kind != CauseKind::TooHigh || !is_on_plank(&setup.game, crossing.to) {
        *cause = shown;
        return;
    }
    // A plank may be only a way round the obstacle. Unless that is a gap beside it, the first guess stands.
    for (from, to) in scene.gaps_beside(crossing.from).into_iter().take(2) {
        let mut columns: Vec<_> = (from.x.min(to.x) + 1..from.x.max(to.x)).collect();
        columns.order_by_key(|x| (2 * x).abs_diff(from.x + to.x));
        let stones = columns.into_iter().map(|x| Cell::new(x, to.y + 1)).filter(|&at| can_fill(draft.original, at));
        for stone in stones.take(STONES).map(|at| Edit { at, shape: Shape::Solid }).collect::<Vec<_>>() {
            let others = mend.edits.iter().copied().filter(|edit| !crossing.edits.contains(edit));
            let edits: Vec<_> = [stone].into_iter().chain(others).collect();
            if let Some(witness) = trial(setup.character, draft.with(&edits), scratch) {
                *cause = scene.cause(&Crossing { from, to, edits: vec![stone] }, shown.kind);
                (mend.edits, mend.witness) = (edits, witness);
                return;
            }
        }
    }
}
