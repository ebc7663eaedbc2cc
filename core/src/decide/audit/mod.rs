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
pub(crate) use tour::Tour;
pub(crate) use traps::Exit;

use self::places::{Place, Sort};
use super::sides::left_the_map;
use super::{Character, Precision, Setup};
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

impl Audit {
    pub(super) fn check<C: Character>(
        &self,
        setup: &Setup<C>,
        verdict: &Verdict,
        scratch: &mut Scratch,
    ) -> Vec<Finding> {
        let Self { soft_lock, unreachable_platform, unreachable_pickup, tight_jump, dead_end, .. } = *self;
        let (level, mut findings) = (setup.game.level(), Vec::new());
        let covered = setup.game.scale().covered(setup.game.pose(&setup.start), 0);
        if let Some(spawn) =
            level.spawn.filter(|_| setup.game.is_at_goal(covered) && setup.game.is_goal_open(&setup.start))
        {
            let is_on_cell = level.goals.iter().any(|&goal| covered.contains(goal));
            let how = if is_on_cell { "touching the goal" } else { "with all that the goal needs" };
            return vec![Finding::proved(FindingKind::SpawnOnGoal, spawn, format!("the body starts out {how}"))];
        }
        // Without a goal, every place would be a trap.
        let lacking = [
            (soft_lock && setup.game.has_goal()).then_some(Exit::WinOrDeath),
            (dead_end && verdict.witness().is_some()).then_some(Exit::Win),
        ];
        let seeks_traps = lacking != [None; 2];
        let is_checked = |place: &Place| match place.sort {
            Sort::Plank => unreachable_platform,
            Sort::Pickup => unreachable_pickup,
            Sort::Ground => false,
        };
        let is_sought = |place: &Place| is_checked(place) || (seeks_traps && place.sort != Sort::Pickup);
        if seeks_traps
            || ((unreachable_platform || unreachable_pickup) && Place::all(&setup.game).any(|it| is_sought(&it)))
        {
            let mut tour =
                Tour::new(setup, verdict.witness(), Place::all(&setup.game).filter(is_sought).collect(), scratch);
            for exit in lacking.into_iter().flatten() {
                findings.extend(tour.trap_findings(exit, scratch));
            }
            tour.missed.retain(is_checked);
            let is_doubtful = |place: &Place| place.may_be_reached(tour.reach.as_ref());
            let fine = tour.missed.iter().any(is_doubtful).then(|| setup.bound(Precision::Fine, scratch)).flatten();
            findings.extend(tour.missed.iter().filter_map(|place| {
                place.finding(&setup.game, !is_doubtful(place) || !place.may_be_reached(fine.as_ref()), &tour.visited)
            }));
        }
        if let (Some(ticks), Some(witness)) = (tight_jump, verdict.witness()) {
            findings.extend(C::tight_jumps(setup, witness, ticks, scratch));
        }
        findings
            .extend(verdict.witness().filter(|_| self.left_the_map).and_then(|witness| left_the_map(setup, witness)));
        findings
    }
}
