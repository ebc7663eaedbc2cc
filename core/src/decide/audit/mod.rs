//! The checks beyond the verdict, and what a picture of a level's reach needs. `docs/checks.md` describes them.
//!
//! A tour plays the game itself, so all that it visits is reachable. The character's bound allows more than the game,
//! so all that it misses is not. What lies between is only suspected.

mod places;
mod survey;
mod tour;
mod traps;
mod visited;

pub(super) use survey::survey;
pub use survey::{MissedJump, Survey};

use self::places::{Place, Sort};
use self::tour::Tour;
use super::character::{Character, Precision, Setup};
use crate::play::{Game, Verdict};
use crate::{Finding, FindingKind, Level, Scratch};

/// Which checks to run on a level once it has a verdict. By default, only the one for a spawn on the goal.
///
/// ```
/// use tileproof_core::audit::Audit;
/// use tileproof_core::body::Body;
/// use tileproof_core::prove::Prover;
/// use tileproof_core::{FindingKind, Level, Scratch};
///
/// let level = Level::from_text("..--..\n......\n......\n......\nS....G\n######")?;
/// let (prover, mut scratch, mut findings) = (Prover::new(Body::default()), Scratch::default(), Vec::new());
/// let verdict = prover.prove(&level, &mut scratch);
/// let mut audit = Audit::default();
/// audit.unreachable_platform = true;
/// audit.run(&prover, &level, &verdict, &mut scratch, &mut findings);
/// assert_eq!(findings[0].kind, FindingKind::UnreachablePlatform);
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// Look for places that the body can reach alive, and can then neither finish from nor die in.
    pub soft_lock: bool,
    /// Look for planks that the body cannot stand on.
    pub unreachable_platform: bool,
    /// Look for pickups that the body cannot touch.
    pub unreachable_pickup: bool,
    /// Look for jumps on the witness's route that must be pressed inside fewer ticks than this.
    pub tight_jump: Option<u32>,
}

impl Audit {
    pub(super) fn check<C: Character>(
        &self,
        character: &C,
        level: &Level,
        verdict: &Verdict,
        scratch: &mut Scratch,
        findings: &mut Vec<Finding>,
    ) {
        let Self { soft_lock, unreachable_platform, unreachable_pickup, tight_jump } = *self;
        let Ok(setup) = &Setup::new(character, level) else { return };
        let [columns, rows] = setup.game.scale().overlapped(setup.game.pose(&setup.start));
        let is_on_goal =
            level.goals.iter().any(|goal| columns.contains(&goal.x.into()) && rows.contains(&goal.y.into()));
        if let Some(spawn) = level.spawn.filter(|_| is_on_goal) {
            findings.push(Finding::proved(FindingKind::SpawnOnGoal, spawn, "the body starts out touching the goal"));
            return;
        }
        // Without a goal, every place would be a trap.
        let seeks_traps = soft_lock && !level.goals.is_empty();
        let is_checked = |place: &Place| match place.sort {
            Sort::Plank => unreachable_platform,
            Sort::Pickup => unreachable_pickup,
            Sort::Ground => false,
        };
        let is_sought = |place: &Place| is_checked(place) || (seeks_traps && place.sort != Sort::Pickup);
        if seeks_traps || ((unreachable_platform || unreachable_pickup) && Place::all(level).any(|it| is_sought(&it))) {
            let mut missed = Place::all(level).filter(is_sought).collect();
            let (mut tour, coarse) = tour(setup, verdict, &mut missed, scratch);
            if seeks_traps {
                findings.extend(traps::find(setup, &mut tour, scratch).into_iter().map(|trap| trap.finding));
            }
            missed.retain(is_checked);
            let is_needed = missed.iter().any(|place| place.may_be_reached(coarse.as_ref()));
            let fine = is_needed.then(|| bound(setup, &setup.start, Precision::Fine, |_| false, scratch)).flatten();
            findings.extend(missed.iter().filter_map(|place| {
                let proved = !place.may_be_reached(coarse.as_ref()) || !place.may_be_reached(fine.as_ref());
                place.finding(&setup.game, proved, &tour.visited)
            }));
        }
        if let (Some(ticks), Some(witness)) = (tight_jump, verdict.witness()) {
            findings.extend(C::tight_jumps(setup, witness, ticks, scratch));
        }
    }
}

/// The character's bound from a state, with its work counted.
fn bound<C: Character>(
    setup: &Setup<C>,
    from: &C::State,
    precision: Precision,
    gives_up: fn(&C::Reach) -> bool,
    scratch: &mut Scratch,
) -> Option<C::Reach> {
    let mut steps = 0;
    let reach = C::bound(&setup.game, from, precision, |so_far| {
        steps += 1;
        gives_up(so_far)
    });
    reach.inspect(|_| scratch.counters.relaxations += steps)
}

/// Tries to visit, or else to rule out, each of `places`, and leaves those that were not visited.
/// Also gives the coarse bound from the spawn, if that was needed and there is one.
fn tour<'a, 'g, C: Character>(
    setup: &'a Setup<'g, C>,
    verdict: &Verdict,
    places: &mut Vec<Place>,
    scratch: &mut Scratch,
) -> (Tour<'a, C::Game<'g>>, Option<C::Reach>) {
    let mut tour = Tour::new(&setup.game, &setup.start, verdict.witness(), scratch);
    places.retain(|place| !place.is_visited(&tour.visited));
    let is_needed = !places.is_empty();
    let reach = is_needed.then(|| bound(setup, &setup.start, Precision::Coarse, |_| false, scratch)).flatten();
    let doubtful = places.iter().filter(|place| place.may_be_reached(reach.as_ref())).collect();
    tour.seek(doubtful, setup.character.budget(), scratch);
    places.retain(|place| !place.is_visited(&tour.visited));
    (tour, reach)
}
