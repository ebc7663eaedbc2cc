//! The relaxed model among things: a copy of it for each situation that may come about, in the level as it stands then.
//!
//! After a step, each set goes to the copy of every situation that some state of it could end the tick in.

mod routes;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use self::routes::Routes;
use super::model::{Model, Successors};
use super::state_set::StateSet;
use super::zones::Zone;
use super::{Effort, MAX_SETS, Reached};
use crate::decide::{Precision, Reach};
use crate::map::bit_set::BitSet;
use crate::platformer::body::{Body, Game, State, World};
use crate::platformer::span::Span;
use crate::play::Player;
use crate::things::{Backdrop, FEW_COLLECTABLES, Parts, Playing, Situation, ThingsGame};
use crate::{Cell, Rect};

/// The most situations, and the most doors that one set may or may not be near at once.
const MAX_SITUATIONS: usize = 512;
const MAX_DOUBTFUL_DOORS: usize = 4;
/// The work that is allowed grows with the situations, up to this many.
const MAX_SHARES_OF_WORK: u64 = 16;

/// A player whose game is the body's.
pub trait Embodied: for<'a> Player<State = State, Game<'a> = World<'a>> {
    fn own_body(&self) -> &Body;
}

/// All that the relaxed model reaches from one state, among things.
pub struct ReachedAmong {
    copies: IndexMap<Situation, Reached, FxBuildHasher>,
    /// The gifts that no situation records. It is only asked whether each can be touched on some way to a win.
    untracked: BitSet,
    precision: Precision,
    may_win: bool,
    may_die: bool,
    /// Made only when needed, since it steps every set again.
    routes: std::cell::OnceCell<Routes>,
}

/// Where some states of a set are at the end of a tick.
struct Landing {
    /// `None` if it is the one that the tick began in.
    situation: Option<Situation>,
    set: StateSet,
    /// The untracked gifts that they touch.
    touched: Parts,
    /// They are at the goal, and have all that it needs of the tracked gifts.
    is_at_open_goal: bool,
    /// A portal has put them where they die.
    is_dead: bool,
}

/// The part of a tick that follows the move, for sets.
struct Lander<'a, 'g, P: Embodied> {
    game: &'a ThingsGame<'g, P>,
    untracked: &'a BitSet,
    precision: Precision,
}

impl<P: Embodied> Lander<'_, '_, P> {
    /// The cells that the box of some state meets, or with `all`, of every state, once it has grown by `margin`.
    fn cells(&self, x: Span, y: Span, margin: i64, all: bool) -> Rect {
        let (scale, ends) =
            (self.game.scale(), |span: Span| if all { (span.max, span.min) } else { (span.min, span.max) });
        let ((left, right), (top, bottom), half_width) = (ends(x), ends(y), scale.half_width + margin);
        scale.rect_over(left - half_width..right + half_width, top - scale.height - margin..bottom + margin)
    }

    /// The cells that a set within one zone covers. `None` if its states differ in the things that they overlap.
    fn covered(&self, x: Span, y: Span) -> Option<Rect> {
        let [some, all] = [false, true].map(|all| self.cells(x, y, 0, all));
        match some == all {
            true => Some(some),
            false => self.game.board.in_rect(some).is_empty().then_some(Rect::default()),
        }
    }

    /// Visits where the states go that a step from `from` has put in `set`. If they `are_dead` there, only a portal
    /// saves them. Gives `None` if there is no telling.
    fn land(
        &self,
        situation: &Situation,
        [from, set]: [&StateSet; 2],
        are_dead: bool,
        mut visit: impl FnMut(Landing),
    ) -> Option<()> {
        let (game, board) = (self.game, &self.game.board);
        let mut near = board.in_rect(self.cells(set.x, set.y, game.door_reach(), false));
        if near.is_empty() && situation.held_open.is_empty() && !board.rules.goal.anywhere {
            if !are_dead {
                visit(Landing { situation: None, set: *set, touched: near, is_at_open_goal: false, is_dead: false });
            }
            return Some(());
        }
        let covered = [self.covered(from.x, from.y)?, self.covered(set.x, set.y)?];
        near.retain(|part| board.can_pay(&situation.progress, *part));
        let near_all = board.in_rect(self.cells(set.x, set.y, game.door_reach(), true));
        let doubtful: Parts = near.iter().copied().filter(|door| !near_all.contains(door)).collect();
        for choice in 0..1 << Some(doubtful.len()).filter(|&count| count <= MAX_DOUBTFUL_DOORS)? {
            let is_met =
                |door: &u32| doubtful.iter().position(|other| other == door).is_none_or(|bit| choice >> bit & 1 == 1);
            let doors: Parts = near.iter().copied().filter(is_met).collect();
            let next_outfit = |outfit, ability| game.wardrobe.next(outfit, ability);
            let mut settled =
                situation.after_move(board, covered, &doors, next_outfit, |outfit, to| game.arrive(outfit, to));
            let progress = &mut settled.situation.progress;
            let (touched, mut hoped_for) =
                (self.untracked.iter().filter(|&bit| progress.contains(bit)).collect(), progress.clone());
            hoped_for.add_all(self.untracked);
            *progress = progress.without(self.untracked);
            let set = match settled.arrival {
                Some(state) => StateSet::of(&state, self.precision),
                None if are_dead => continue,
                None => *set,
            };
            let is_dead = settled.arrival.is_some_and(|state| game.own_game(0).is_dead(&state));
            let is_at_open_goal = !is_dead && board.is_at_goal(&settled.overlapped) && board.is_goal_open(&hoped_for);
            visit(Landing {
                situation: Some(settled.situation).filter(|new| new != situation),
                set,
                touched,
                is_at_open_goal,
                is_dead,
            });
        }
        Some(())
    }

    /// Plays a tick from `from`, and visits every landing with the zone that the move ended in.
    fn step(
        &self,
        model: &Model,
        situation: &Situation,
        from: &StateSet,
        next: &mut Successors,
        mut visit: impl FnMut(Zone, Landing),
    ) -> Option<()> {
        next.clear();
        model.step(from, next);
        for (zone, set) in &next.alive {
            self.land(situation, [from, set], false, |landing| visit(*zone, landing))?;
        }
        for &zone in &next.ended {
            let whole =
                StateSet { x: model.layout.strips.extent(zone.0), y: model.layout.bands.extent(zone.1), ..*from };
            self.land(situation, [from, &whole], true, |landing| visit(zone, landing))?;
        }
        Some(())
    }
}

fn world_in<'a, P: Embodied>(game: &'a ThingsGame<P>, backdrop: &'a mut Backdrop, situation: &Situation) -> World<'a> {
    World::new(game.wardrobe.outfits[usize::from(situation.outfit)].own_body(), backdrop.show(&game.board, situation))
}

impl Reached {
    /// The parts of a set that another copy's layout has made, by this one's zones.
    fn split(&self, set: StateSet) -> impl Iterator<Item = (Zone, StateSet)> {
        self.layout.strips.split(set.x).flat_map(move |(strip, x)| {
            self.layout.bands.split(set.y).map(move |(band, y)| ((strip, band), StateSet { x, y, ..set }))
        })
    }
}

impl ReachedAmong {
    /// As [`Reached::explore`].
    pub fn explore<P: Embodied>(
        game: &ThingsGame<P>,
        start: &Playing<State>,
        precision: Precision,
        mut gives_up: impl FnMut(&Self) -> bool,
    ) -> Option<Self> {
        let (board, mut backdrop) = (&game.board, Backdrop::new(&game.board));
        let tracks_all = precision == Precision::Fine && board.collectables.count() <= FEW_COLLECTABLES;
        let untracked = if tracks_all { board.start() } else { board.collectables.clone() };
        let lander = Lander { game, untracked: &untracked, precision };
        let (copies, routes) = Default::default();
        let mut reach =
            Self { copies, untracked: untracked.clone(), precision, may_win: false, may_die: false, routes };
        // If nothing that is untracked is still needed, the goal ends a run.
        let is_goal_sure = board.items.iter().enumerate().all(|(item, it)| {
            it.gifts.count_among(&untracked) == 0 || board.lack(&start.situation.progress, item) == 0
        });
        let mut arriving = vec![(reach.tracked(&start.situation), StateSet::of(&start.own, precision))];
        let (mut effort, mut next) = (Effort::new(game.own_game(0)), Successors::default());
        loop {
            for (situation, set) in arriving.drain(..) {
                reach.admit(&world_in(game, &mut backdrop, &situation), situation, set)?;
            }
            let Some(index) = reach.copies.values().position(|copy| copy.store.has_waiting()) else { break };
            let situation = reach.copies.get_index(index)?.0.clone();
            let world = &world_in(game, &mut backdrop, &situation);
            let others =
                || reach.copies.values().enumerate().filter(|(other, _)| *other != index).map(|(_, copy)| &copy.store);
            let (other_sets, other_work) =
                (others().map(|it| it.len()).sum::<usize>(), others().map(|it| it.comparisons).sum::<u64>());
            let allowed = effort.allowed * MAX_SHARES_OF_WORK.min(reach.copies.len() as u64);
            while let Some(from) = reach.copies[index].store.next_to_step() {
                let Reached { layout, store, floors, .. } = &mut reach.copies[index];
                let model = Model::new(world, layout);
                lander.step(&model, &situation, &from, &mut next, |zone, landing| {
                    let wins = landing.is_at_open_goal && is_goal_sure;
                    reach.may_win |= wins;
                    reach.may_die |= landing.is_dead;
                    let ends = wins || landing.is_dead;
                    let is_in_place = layout.strips.extent(zone.0).holds(landing.set.x)
                        && layout.bands.extent(zone.1).holds(landing.set.y);
                    match landing.situation {
                        None if is_in_place && ends => store.mark(zone),
                        None if is_in_place => store.add(&model, zone, &landing.set),
                        other => {
                            store.mark(zone);
                            if ends {
                                store.mark((
                                    layout.strips.index(landing.set.x.min),
                                    layout.bands.index(landing.set.y.min),
                                ));
                            } else {
                                arriving.push((other.unwrap_or_else(|| situation.clone()), landing.set));
                            }
                        }
                    }
                })?;
                next.ended.iter().for_each(|&zone| store.mark(zone));
                floors.extend(&next.floors);
                reach.may_die |= next.may_die;
                effort.count(&next);
                let store = &reach.copies[index].store;
                let sets = other_sets + store.len() + arriving.len();
                if effort.spent + other_work + store.comparisons > allowed || sets > MAX_SETS || gives_up(&reach) {
                    return None;
                }
            }
        }
        if !is_goal_sure {
            reach.may_win = reach.routes(game).distance(game, &reach, start).is_some();
        }
        Some(reach)
    }

    #[cfg(test)]
    pub(crate) fn holds(&self, state: &Playing<State>) -> bool {
        self.copies.get(&self.tracked(&state.situation)).is_some_and(|copy| copy.holders(&state.own).next().is_some())
    }

    fn tracked(&self, situation: &Situation) -> Situation {
        Situation { progress: situation.progress.without(&self.untracked), ..situation.clone() }
    }

    fn admit(&mut self, world: &World, situation: Situation, set: StateSet) -> Option<()> {
        let has_room = self.copies.len() < MAX_SITUATIONS;
        let copy = match self.copies.entry(situation) {
            indexmap::map::Entry::Occupied(known) => known.into_mut(),
            indexmap::map::Entry::Vacant(new) => {
                new.insert(Reached::nothing(world, self.precision).filter(|_| has_room)?)
            }
        };
        for (zone, part) in copy.split(set).collect::<Vec<_>>() {
            copy.store.add(&Model::new(world, &copy.layout), zone, &part);
        }
        Some(())
    }

    fn routes<P: Embodied>(&self, game: &ThingsGame<P>) -> &Routes {
        self.routes.get_or_init(|| Routes::of(game, self))
    }

    /// As [`Reached::guide`].
    pub fn guide<P: Embodied>(&self, game: &ThingsGame<P>) -> impl FnMut(&Playing<State>) -> Option<i64> {
        move |state| self.routes(game).distance(game, self, state)
    }
}

impl Reach for ReachedAmong {
    fn may_win(&self) -> bool {
        self.may_win
    }

    fn may_die(&self) -> bool {
        self.may_die
    }

    fn may_touch(&self, cell: Cell) -> bool {
        self.copies.values().any(|copy| copy.may_touch(cell))
    }

    fn may_stand_on(&self, cell: Cell) -> bool {
        self.copies.values().any(|copy| copy.may_stand_on(cell))
    }
}
