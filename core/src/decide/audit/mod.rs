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
}

impl Audit {
    pub(super) fn check<C: Character>(
        &self,
        setup: &Setup<C>,
        verdict: &Verdict,
        scratch: &mut Scratch,
    ) -> Vec<Finding> {
        let Self { soft_lock, unreachable_platform, unreachable_pickup, tight_jump } = *self;
        let (level, mut findings) = (setup.game.level(), Vec::new());
        let [columns, rows] = setup.game.scale().overlapped(setup.game.pose(&setup.start));
        let is_on_goal =
            level.goals.iter().any(|goal| columns.contains(&goal.x.into()) && rows.contains(&goal.y.into()));
        if let Some(spawn) = level.spawn.filter(|_| is_on_goal) {
            return vec![Finding::proved(FindingKind::SpawnOnGoal, spawn, "the body starts out touching the goal")];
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
            let mut tour = Tour::new(setup, verdict, Place::all(level).filter(is_sought).collect(), scratch);
            if seeks_traps {
                findings.extend(tour.find_traps(scratch).into_iter().map(|trap| trap.finding));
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
    }
}
