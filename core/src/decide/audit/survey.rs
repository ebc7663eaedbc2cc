use super::{Exit, Place, Sort, Tour};
use crate::decide::{Asked, Character, Precision, Reach, Setup};
use crate::map::lean::Order;
use crate::play::{Game, Inputs, Verdict};
use crate::{Cell, Scratch, Shape};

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

pub(crate) fn survey<C: Character>(setup: &Setup<C>, verdict: &Verdict, scratch: &mut Scratch) -> Survey {
    let level = setup.game.level();
    let mut tour = Tour::new(setup, verdict.witness(), Place::all(&setup.game).collect(), scratch);
    let known = C::look_over(setup, Asked { traps: true, ..Asked::default() }, scratch).unwrap_or_default().traps;
    let mut traps: Vec<_> =
        tour.traps_beside(known, Exit::WinOrDeath, scratch).into_iter().flat_map(|trap| trap.cells).collect();
    traps.order_by_key(|cell| (cell.y, cell.x));
    traps.dedup();
    let cells = (0..level.grid.cells().len()).map(|index| level.grid.cell_at(index));
    let open = cells.filter(|cell| !matches!(level.shape(cell.x, cell.y), Shape::Solid | Shape::Hazard));
    let reach = tour.reach.take().or_else(|| setup.bound(Precision::Coarse, scratch));
    let is_reached = |cell: &Cell| tour.visited.is_touched(*cell);
    let is_possible = |cell: &Cell| reach.as_ref().is_none_or(|reach| reach.may_touch(*cell));
    let (reached, possible) = open.filter(|cell| is_reached(cell) || is_possible(cell)).partition(is_reached);
    let unreachable = tour.missed.iter().filter(|place| place.sort != Sort::Ground).flat_map(Place::cells).collect();
    let end = verdict.cause().and_then(|cause| cause.at).filter(|_| !level.goals.is_empty());
    Survey { reached, possible, traps, unreachable, missed: end.and_then(|end| missed_jump(&tour, end)) }
}

/// The best of the character's tries from the stops around `end`.
fn missed_jump<C: Character>(tour: &Tour<C>, end: Cell) -> Option<MissedJump> {
    let is_near = |stop: &usize| {
        let stop = &tour.stops[*stop];
        stop.pose.has_footing && tour.setup.game.cell_of(&stop.state).y.abs_diff(end.y) <= RUN_UP as u32
    };
    let stops = tour.stops_in(end.x.saturating_sub(RUN_UP)..end.x.saturating_add(RUN_UP + 1)).filter(is_near);
    let tries = stops.filter_map(|stop| Some((stop, C::best_try(&tour.setup.game, &tour.stops[stop].state)?)));
    let (stop, (_, leg)) = tries.min_by_key(|(_, (rank, _))| *rank)?;
    let mut inputs = tour.route_to(stop);
    let from_tick = inputs.ticks();
    inputs.extend(leg.words());
    Some(MissedJump { inputs, from_tick })
}
