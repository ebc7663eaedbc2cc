use super::tour::Tour;
use super::tour::moves::{Action, Move, has_footing};
use super::{Bounds, Scene, Sort, explore, traps};
use crate::body::{Inputs, Outcome, State, World};
use crate::prove::{Prover, Verdict};
use crate::refute::Focus;
use crate::{Cell, Level, Scratch, Shape};

/// How many cells from where progress ends the missed jump may start.
const RUN_UP: i32 = 4;

/// Where a body can get to in a level, for drawing. Each list is in row order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The open cells that the body was seen to touch. It can touch others too.
    pub reached: Vec<Cell>,
    /// The other open cells that the relaxed model touches. The body touches none beyond these.
    pub possible: Vec<Cell>,
    /// The cells in which it stands in a soft-lock, proved or suspected.
    pub traps: Vec<Cell>,
    /// Every cell of the planks and pickups that it was not seen to reach.
    pub unreachable: Vec<Cell>,
    /// In a level that is not completable, a best try at the place where progress ends.
    pub missed: Option<MissedJump>,
}

/// A jump that falls short.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissedJump {
    /// From the spawn to the end of the jump.
    pub inputs: Inputs,
    /// How many of their ticks lead up to it.
    pub from_tick: u64,
}

/// Surveys `level`, of which `prover` gave `verdict`. It is empty if the body cannot start.
pub fn survey(prover: &Prover, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Survey {
    let world = &World::new(prover.body(), level);
    let Ok(start) = world.start(0) else { return Survey::default() };
    let scene = Scene { prover, world, start };
    scratch.with(|bounds: &mut Bounds, scratch| {
        bounds.close_in(scene, verdict, true, |_| true, scratch);
        let mut traps: Vec<_> =
            traps::find(scene, &mut bounds.tour, scratch).into_iter().flat_map(|trap| trap.cells).collect();
        traps.sort_by_key(|cell| (cell.y, cell.x));
        let cells = (0..level.grid.cells().len()).map(|index| level.grid.cell_at(index));
        let open = cells.filter(|cell| !matches!(level.shape(cell.x, cell.y), Shape::Solid | Shape::Hazard));
        let is_reached = |cell: &Cell| bounds.tour.footprints.is_touched(*cell);
        let reach = bounds.reach.take().or_else(|| explore(world, start, Focus::Coarse, |_| false, scratch));
        let is_possible = |cell: &Cell| reach.as_ref().is_none_or(|reach| reach.may_touch(*cell));
        let (reached, possible) = open.filter(|cell| is_reached(cell) || is_possible(cell)).partition(is_reached);
        let unreachable = bounds.missed().filter(|place| place.sort != Sort::Ground).flat_map(|place| place.cells());
        let end = verdict.cause().and_then(|cause| cause.at).filter(|_| !level.goals.is_empty());
        let missed = end.and_then(|end| missed_jump(world, &bounds.tour, end));
        Survey { reached, possible, traps, unreachable: unreachable.collect(), missed }
    })
}

/// Of the stock jumps from the stops around `end`, the one that comes nearest to a goal above the height it left.
fn missed_jump(world: &World, tour: &Tour, end: Cell) -> Option<MissedJump> {
    let to_goal = |state: &State| {
        let World { goal_x, goal_y, .. } = world;
        let across = (goal_x.start - state.x).max(state.x - goal_x.end).max(0);
        across + (goal_y.start - state.y).max(state.y - goal_y.end).max(0)
    };
    let is_near = |stop: &usize| {
        let state = &tour.stops[*stop].state;
        has_footing(state) && world.cell_of(state).y.abs_diff(end.y) <= RUN_UP as u32
    };
    let stops = tour.stops_in(end.x.saturating_sub(RUN_UP)..end.x.saturating_add(RUN_UP + 1)).filter(is_near);
    let jumps = [1, -1, 0].map(|side| [Action::Jump, Action::LateJump].map(|action| Move::new(action, side)));
    let tries = stops.flat_map(|stop| jumps.as_flattened().iter().map(move |&jump| (stop, jump)));
    let tries = tries.filter_map(|(stop, jump)| {
        let (from, mut leg) = (tour.stops[stop].state, Inputs::default());
        let (mut nearest, mut has_risen) = ((i64::MAX, 0), false);
        let played = jump.play(world, &mut { from }, |keys, state, _| {
            leg.push(keys, 1);
            has_risen |= state.vy < 0;
            if state.y <= from.y && has_risen {
                // Against a wall, the highest try is the best.
                nearest = nearest.min((to_goal(&State { y: state.y.max(world.goal_y.start), ..*state }), state.y));
            }
        });
        (has_risen && played.outcome != Outcome::Won).then_some((nearest, stop, leg))
    });
    let (_, stop, leg) = tries.min_by_key(|(nearest, ..)| *nearest)?;
    let mut inputs = tour.route_to(stop);
    let from_tick = inputs.ticks();
    inputs.extend(leg.words());
    Some(MissedJump { inputs, from_tick })
}
