//! Verdicts and checks for a character among things.

use std::sync::Arc;

use super::board::{Effect, matter};
use super::cause::blame;
use super::game::{Equipped, Playing, ThingsGame, Wardrobe};
use super::rules::Rules;
use super::story::story;
use crate::decide::cause::missed_move;
use crate::decide::{
    Audit, Audited, Character, Difference, FirstTry, Mend, Precision, Reach, Setting, Setup, Solver, Survey,
    keep_if_winning,
};
use crate::play::{Appearance, Cause, CauseKind, Frames, Game, Inputs, Player, Story, Verdict};
use crate::{Cell, Error, Finding, FindingKind, Level, Scratch};

/// A character whose bound can follow things.
pub trait AmongThings: Character {
    /// What [`AmongThings::bound_among`] gives.
    type ReachAmong: Reach;

    /// As [`Character::bound`].
    fn bound_among(
        game: &ThingsGame<Self>,
        from: &Playing<Self::State>,
        precision: Precision,
        gives_up: impl FnMut(&Self::ReachAmong) -> bool,
    ) -> Option<Self::ReachAmong>;

    /// As [`Character::guide`].
    fn guide_among(
        game: &ThingsGame<Self>,
        reach: &Self::ReachAmong,
    ) -> impl FnMut(&Playing<Self::State>) -> Option<i64>;

    /// As [`Character::tight_jumps`].
    fn tight_jumps_among(
        setup: &Setup<Equipped<Self>>,
        witness: &Inputs,
        ticks: u32,
        scratch: &mut Scratch,
    ) -> Vec<Finding>;
}

impl<C> Equipped<C> {
    fn in_outfits(&self, outfits: Vec<C>) -> Self {
        Self { wardrobe: Wardrobe { outfits, changes: self.wardrobe.changes.clone() }, rules: Arc::clone(&self.rules) }
    }
}

impl<C: AmongThings> Character for Equipped<C> {
    type Reach = C::ReachAmong;

    fn budget(&self) -> u64 {
        self.wardrobe.outfits[0].budget()
    }

    fn bound(
        game: &ThingsGame<C>,
        from: &Self::State,
        precision: Precision,
        gives_up: impl FnMut(&Self::Reach) -> bool,
    ) -> Option<Self::Reach> {
        C::bound_among(game, from, precision, gives_up)
    }

    fn guide(game: &Self::Game<'_>, reach: &Self::Reach) -> impl FnMut(&Self::State) -> Option<i64> {
        C::guide_among(game, reach)
    }

    fn guide_unbounded(game: &Self::Game<'_>) -> impl FnMut(&Self::State) -> Option<i64> {
        to_nearest_thing(game)
    }

    /// Its plain try often wins here too: the key lies on the way, or the door does not.
    fn try_first(setup: &Setup<Self>, witness: &mut Inputs, scratch: &mut Scratch) -> FirstTry {
        let level = setup.game.level();
        let plain = Setup::new(&setup.character.wardrobe.outfits[0], level).ok().filter(|_| !level.goals.is_empty());
        let has_won = plain.is_some_and(|plain| matches!(C::try_first(&plain, witness, scratch), FirstTry::Won));
        FirstTry::won_if(has_won && keep_if_winning(&setup.game, setup.start.clone(), witness, scratch))
    }

    fn cause(setup: &Setup<Self>, reach: &dyn Reach) -> Cause {
        let (game, board, wardrobe) = (&setup.game, &setup.game.board, &setup.character.wardrobe);
        let outfit = board.parts.iter().fold(0, |outfit, part| match part.effect {
            Effect::Gift { ability: Some(ability), .. } if part.rect.cells().any(|cell| reach.may_touch(cell)) => {
                wardrobe.next(outfit, ability)
            }
            _ => outfit,
        });
        let character = &wardrobe.outfits[usize::from(outfit)];
        let plain = Setup { character, game: character.enter(board.level), start: setup.start.own.clone() };
        let terrain_cause = |targets: &[Cell], what: &str| {
            let mut cause = missed_move(game, reach, targets, what, |from, to| C::explain_miss(&plain, from, to));
            cause.message = cause.message.replacen("goal at", &format!("{what} at"), 1);
            cause
        };
        blame(board, &|cell| reach.may_touch(cell), &terrain_cause)
    }

    fn stand_ins(&self) -> Vec<(Difference, Self)> {
        let mut of_each: Vec<_> = self.wardrobe.outfits.iter().map(|it| it.stand_ins().into_iter()).collect();
        let next = || {
            let (hows, outfits): (Vec<_>, _) = of_each.iter_mut().map(Iterator::next).collect::<Option<_>>()?;
            Some((hows[0], self.in_outfits(outfits)))
        };
        std::iter::from_fn(next).collect()
    }

    fn walled_in(&self) -> Option<Self> {
        Some(self.in_outfits(self.wardrobe.outfits.iter().map(C::walled_in).collect::<Option<_>>()?))
    }

    fn settings_against(&self, kind: CauseKind) -> Vec<(Setting, f64)> {
        self.wardrobe.outfits[0].settings_against(kind)
    }

    fn whole_timer(&self) -> Option<Setting> {
        self.wardrobe.outfits[0].whole_timer()
    }

    /// Only the recipe knows which abilities keep a setting, and which give it a value that happens to be the same.
    fn with(&self, setting: Setting) -> Option<Self> {
        let has_abilities = self.wardrobe.changes.iter().any(|changes| !changes.is_empty());
        Some(self.in_outfits(vec![self.wardrobe.outfits[0].with(setting).filter(|_| !has_abilities)?]))
    }

    fn explain_miss(setup: &Setup<Self>, from: Cell, to: Cell) -> (CauseKind, String) {
        let character = &setup.character.wardrobe.outfits[0];
        let plain = Setup { character, game: character.enter(setup.game.level()), start: setup.start.own.clone() };
        C::explain_miss(&plain, from, to)
    }

    fn best_try(game: &Self::Game<'_>, from: &Self::State) -> Option<([i64; 2], Inputs)> {
        C::best_try(game.own_game(from.situation.outfit), &from.own)
    }

    fn tight_jumps(setup: &Setup<Self>, witness: &Inputs, ticks: u32, scratch: &mut Scratch) -> Vec<Finding> {
        C::tight_jumps_among(setup, witness, ticks, scratch)
    }
}

/// Without a bound: take and open all there is, the nearest first, and the goal too once it is open.
fn to_nearest_thing<P: Player>(game: &ThingsGame<P>) -> impl FnMut(&Playing<P::State>) -> Option<i64> {
    let (board, tile, grid) = (&game.board, game.scale().tile, &game.level().grid);
    let per_thing = (grid.width() + grid.height()) as i64 * tile;
    move |state| {
        let (progress, pose, is_open) = (&state.situation.progress, game.pose(state), game.is_goal_open(state));
        let (mut left, mut nearest) = (0, per_thing);
        for (index, part) in (0..).zip(&board.parts) {
            let (is_left, is_worth_a_visit) = match part.effect {
                Effect::Gift { bit, .. } => (!progress.contains(bit), !progress.contains(bit)),
                Effect::Door { bit, .. } => (!progress.contains(bit), board.can_pay(progress, index)),
                effect => (false, effect == Effect::Goal && is_open),
            };
            left += i64::from(is_left);
            if is_worth_a_visit {
                let (x, y) = (i64::from(part.rect.x) * tile + tile / 2, i64::from(part.rect.y + 1) * tile);
                nearest = nearest.min((x - pose.x).abs() + (y - pose.y).abs() / 2);
            }
        }
        Some(left * per_thing + nearest)
    }
}

/// Decides levels that may have things. One whose things change nothing is decided as if it had none.
pub struct WithThings<C>(Equipped<C>);

impl<C: AmongThings> WithThings<C> {
    /// The rules' abilities must be those of the wardrobe, in the order of their names.
    pub fn new(wardrobe: Wardrobe<C>, rules: Arc<Rules>) -> Self {
        Self(Equipped { wardrobe, rules })
    }

    fn solver(&self, level: &Level) -> &dyn Solver {
        if matter(&self.0.rules, level) { &self.0 } else { &self.0.wardrobe.outfits[0] }
    }

    /// Only the game among things knows what is a gift.
    fn checker(&self, level: &Level, looks_for_gifts: bool) -> &dyn Solver {
        if looks_for_gifts && self.0.rules.gifts_in(level).next().is_some() { &self.0 } else { self.solver(level) }
    }
}

impl<C: AmongThings> Solver for WithThings<C> {
    fn prove_into(&self, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict) {
        self.solver(level).prove_into(level, scratch, verdict);
    }

    fn win_with_room(&self, level: &Level, scratch: &mut Scratch) -> Option<Inputs> {
        self.solver(level).win_with_room(level, scratch)
    }

    fn add_margin(&self, level: &Level, witness: &mut Inputs, scratch: &mut Scratch) -> Option<Finding> {
        self.solver(level).add_margin(level, witness, scratch)
    }

    fn mend(&self, level: &Level, cause: &mut Cause, scratch: &mut Scratch) -> Mend {
        self.solver(level).mend(level, cause, scratch)
    }

    fn audit(&self, audit: &Audit, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Audited {
        let mut audited = self.checker(level, audit.unreachable_pickup).audit(audit, level, verdict, scratch);
        let findings = &mut audited.findings;
        // One pit is found again for each way in which the things can be left.
        let mut places = std::collections::BTreeSet::new();
        findings.retain(|it| level.things.is_empty() || places.insert((it.kind, it.at.x, it.at.y, it.proved)));
        for finding in findings.iter_mut().filter(|it| [FindingKind::DeadEnd, FindingKind::SoftLock].contains(&it.kind))
        {
            let way_there = finding.witness.as_ref().and_then(|witness| witness.parse().ok());
            if let Some(last) = way_there.and_then(|inputs| self.story(level, &inputs).events.pop()) {
                finding.message += &format!("; on the way it {}", last.deed);
            }
        }
        audited
    }

    fn survey(&self, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Survey {
        let mut survey = self.checker(level, true).survey(level, verdict, scratch);
        // No jump is to blame for these.
        if verdict.cause().is_some_and(|cause| [CauseKind::Locked, CauseKind::MissingItem].contains(&cause.kind)) {
            survey.missed = None;
        }
        survey
    }

    fn replay<'a>(&'a self, level: &'a Level, inputs: &'a Inputs, nudge: f64) -> Result<Frames<'a>, Error> {
        self.solver(level).replay(level, inputs, nudge)
    }

    fn is_won_by(&self, level: &Level, inputs: &Inputs) -> bool {
        self.solver(level).is_won_by(level, inputs)
    }

    fn story(&self, level: &Level, inputs: &Inputs) -> Story {
        story(&self.0, level, inputs)
    }

    fn appearance(&self) -> Appearance {
        Player::appearance(&self.0)
    }
}
