//! The checks beyond the verdict, and what a picture of a level's reach needs. `docs/checks.md` describes them.
//!
//! Two bounds close in on what the body can get to. A tour plays the real body, so all that it visits is reachable.
//! The relaxed model can do more than the body, so all that it misses is not. What lies between is only suspected.

mod abilities;
mod places;
mod survey;
#[cfg(test)]
mod tests;
mod tight;
mod tour;
mod traps;

pub use abilities::Abilities;
pub use survey::{MissedJump, Survey, survey};

use self::places::{Place, Sort};
use self::tour::Tour;
use crate::body::{State, World};
use crate::prove::{Prover, Verdict};
use crate::refute::{Focus, Reach};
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
    /// Appends what it finds to `findings`. `verdict` is what `prover` said of `level`.
    pub fn run(
        &self,
        prover: &Prover,
        level: &Level,
        verdict: &Verdict,
        scratch: &mut Scratch,
        findings: &mut Vec<Finding>,
    ) {
        let world = World::new(prover.body(), level);
        let Ok(start) = world.start(0) else { return };
        if let Some(spawn) = level.spawn.filter(|_| world.touches_goal(start.x, start.y)) {
            findings.push(Finding::proved(FindingKind::SpawnOnGoal, spawn, "the body starts out touching the goal"));
            return;
        }
        let scene = Scene { prover, world: &world, start };
        if self.soft_lock || self.unreachable_platform || self.unreachable_pickup {
            scratch.with(|bounds: &mut Bounds, scratch| self.inspect(scene, verdict, bounds, scratch, findings));
        }
        if let (Some(ticks), Some(witness)) = (self.tight_jump, verdict.witness()) {
            tight::find(scene, witness, ticks, scratch, findings);
        }
    }

    fn inspect(
        &self,
        scene: Scene,
        verdict: &Verdict,
        bounds: &mut Bounds,
        scratch: &mut Scratch,
        findings: &mut Vec<Finding>,
    ) {
        // Without a goal, every place would be a trap.
        let seeks_traps = self.soft_lock && !scene.world.level.goals.is_empty();
        let is_checked = |sort| match sort {
            Sort::Plank => self.unreachable_platform,
            Sort::Pickup => self.unreachable_pickup,
            Sort::Ground => false,
        };
        bounds.close_in(scene, verdict, seeks_traps, is_checked, scratch);
        if seeks_traps {
            findings.extend(traps::find(scene, &mut bounds.tour, scratch).into_iter().map(|trap| trap.finding));
        }
        let missed = || bounds.missed().filter(|place| is_checked(place.sort));
        let is_doubtful = |place: &Place| place.may_be_reached(bounds.reach.as_ref());
        let sharp =
            missed().any(is_doubtful).then(|| explore(scene.world, scene.start, Focus::Sharp, |_| false, scratch));
        findings.extend(missed().filter_map(|place| {
            let proved = !is_doubtful(place) || !place.may_be_reached(sharp.iter().flatten().next());
            place.finding(scene.world, proved, &bounds.tour.footprints)
        }));
    }
}

/// A body at the spawn of a level.
#[derive(Clone, Copy)]
struct Scene<'a> {
    prover: &'a Prover,
    world: &'a World<'a>,
    start: State,
}

/// Runs the relaxed model, and counts its work.
fn explore(
    world: &World,
    start: State,
    focus: Focus,
    is_pointless: fn(&Reach) -> bool,
    scratch: &mut Scratch,
) -> Option<Reach> {
    Reach::explore(world, start, focus, is_pointless).inspect(|reach| scratch.counters.relaxations += reach.steps)
}

/// Where the body has been, and where it might get.
#[derive(Default)]
struct Bounds {
    tour: Tour,
    /// `None` if it was not needed, or the relaxed model cannot bound this body.
    reach: Option<Reach>,
    /// Those that were asked about and not visited.
    places: Vec<Place>,
}

impl Bounds {
    /// Tries to settle each place that `is_checked`. To be `thorough` is to try for all ground as well.
    fn close_in(
        &mut self,
        scene: Scene,
        verdict: &Verdict,
        thorough: bool,
        is_checked: impl Fn(Sort) -> bool,
        scratch: &mut Scratch,
    ) {
        let Self { tour, reach, places } = self;
        places.clear();
        places.extend(Place::all(scene.world.level).filter(|place| match place.sort {
            Sort::Plank | Sort::Ground if thorough => true,
            sort => is_checked(sort),
        }));
        *reach = None;
        if places.is_empty() && !thorough {
            return;
        }
        tour.begin(scene, verdict.witness(), scratch);
        tour.spread(scene.world, scratch);
        places.retain(|place| !place.is_visited(&tour.footprints));
        if places.is_empty() {
            return;
        }
        *reach = explore(scene.world, scene.start, Focus::Coarse, |_| false, scratch);
        let mut doubtful: Vec<_> = places.iter().filter(|place| place.may_be_reached(reach.as_ref())).collect();
        tour.chase(scene, &mut doubtful, scratch);
    }

    fn missed(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(|place| !place.is_visited(&self.tour.footprints))
    }
}
