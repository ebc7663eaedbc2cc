//! The checks beyond the verdict, and what a picture of a level's reach needs. `docs/checks.md` describes them.
//!
//! A character's overview settles most of them, and a tour takes the rest. It plays the game itself, so all that it
//! visits is reachable. The character's bound allows more than the game, so all that it misses is not. What lies
//! between is only suspected.

mod missed;
mod places;
mod survey;
mod tour;
mod traps;
mod visited;

pub(super) use survey::survey;
pub use survey::{MissedJump, Survey};
pub(crate) use tour::Tour;
pub(crate) use traps::{Exit, Judgement, judge};

use rustc_hash::FxHashSet;

use self::missed::Missed;
use self::places::{Place, Sort};
use super::sides::left_the_map;
use super::{Asked, Character, Overview, Places, Setup};
use crate::play::{Game, Verdict};
use crate::{Finding, FindingKind, Scratch};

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
    /// In a level that can be won, look for places that can be reached alive, and from which no inputs win.
    pub dead_end: bool,
    /// For a walker, look for floor that it never stands on.
    pub unreachable_area: bool,
    /// Say if the witness goes out past a side of the map.
    pub left_the_map: bool,
}

/// What the checks found in a level.
#[derive(Debug, Default)]
pub struct Audited {
    /// What is wrong with it.
    pub findings: Vec<Finding>,
    /// Whether `soft_lock` was checked, and it is proved that there is none.
    pub rules_out_traps: bool,
}

impl Audit {
    pub(super) fn check<C: Character>(&self, setup: &Setup<C>, verdict: &Verdict, scratch: &mut Scratch) -> Audited {
        let (level, mut audited) = (setup.game.level(), Audited::default());
        let covered = setup.game.scale().covered(setup.game.pose(&setup.start), 0);
        if let Some(spawn) =
            level.spawn.filter(|_| setup.game.is_at_goal(covered) && setup.game.is_goal_open(&setup.start))
        {
            let is_on_cell = level.goals.iter().any(|&goal| covered.contains(goal));
            let how = if is_on_cell { "touching the goal" } else { "with all that the goal needs" };
            audited.findings.push(Finding::proved(
                FindingKind::SpawnOnGoal,
                spawn,
                format!("the body starts out {how}"),
            ));
            return audited;
        }
        // Without a goal, every place would be a trap.
        let (soft_lock, dead_end) =
            (self.soft_lock && setup.game.has_goal(), self.dead_end && verdict.witness().is_some());
        if soft_lock || dead_end || self.unreachable_platform || self.unreachable_pickup {
            audited = Self { soft_lock, dead_end, ..*self }.check_reach(setup, verdict, scratch);
        }
        if let (Some(ticks), Some(witness)) = (self.tight_jump, verdict.witness()) {
            audited.findings.extend(C::tight_jumps(setup, witness, ticks, scratch));
        }
        let inside_only = verdict.witness().filter(|_| self.left_the_map);
        audited.findings.extend(inside_only.and_then(|witness| left_the_map(setup, witness)));
        audited
    }

    fn is_checked(&self, place: &Place) -> bool {
        match place.sort {
            Sort::Plank => self.unreachable_platform,
            Sort::Pickup => self.unreachable_pickup,
            Sort::Ground => false,
        }
    }

    /// The traps, and then the places that are out of reach.
    fn check_reach<C: Character>(&self, setup: &Setup<C>, verdict: &Verdict, scratch: &mut Scratch) -> Audited {
        let asked =
            Asked { traps: self.soft_lock, planks: self.unreachable_platform, pickups: self.unreachable_pickup };
        let Overview { places, traps, has_every_trap } = C::look_over(setup, asked, scratch).unwrap_or_default();
        let (game, lacks_traps) = (&setup.game, self.soft_lock && !has_every_trap);
        let places = if asked.planks || asked.pickups { places } else { Places::AllReached };
        let mut missed = Missed::new(game, places, |place| self.is_checked(place));
        let mut audited = Audited { findings: Vec::new(), rules_out_traps: has_every_trap && traps.is_empty() };

        let is_toured = lacks_traps || self.dead_end || missed.is_worth_a_tour(setup, scratch);
        let mut tour = is_toured.then(|| {
            let doubtful: FxHashSet<_> = missed.doubtful().collect();
            // A trap may lie on any footing.
            let is_sought = |place: &Place| match place.sort {
                Sort::Plank | Sort::Ground if self.soft_lock || self.dead_end => true,
                _ => doubtful.contains(place),
            };
            Tour::new(setup, verdict.witness(), Place::all(game).filter(is_sought).collect(), scratch)
        });
        match tour.as_mut().filter(|_| lacks_traps) {
            Some(tour) => audited.findings.extend(tour.trap_findings(Exit::WinOrDeath, traps, scratch)),
            None => audited.findings.extend(traps.iter().map(|trap| trap.finding(Exit::WinOrDeath))),
        }
        if let Some(mut tour) = tour {
            if self.dead_end {
                audited.findings.extend(tour.trap_findings(Exit::Win, Vec::new(), scratch));
            }
            missed.learn_from(tour);
        }
        audited.findings.extend(missed.findings(setup, scratch));
        audited
    }
}
