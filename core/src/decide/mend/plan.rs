//! Looks for a few edits with which stock moves win.
//!
//! The moves are played from the footings that they reach, the nearest to the goal first. On the way, each cell that the
//! box bumps, dies in or falls through suggests an edit. When they get no nearer, the likeliest edit is made and the moves
//! go on from where it was suggested. Footings are shared between all edits, so a level is played through at most once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::draft::{Draft, Edit, can_edit, can_fill};
use crate::decide::sides::past_side;
use crate::decide::{Character, Setup};
use crate::map::flood::neighbours;
use crate::play::{Game, Inputs, Moves, Outcome, Pose};
use crate::{Cell, Level, Rect, Shape};

/// No more cells than this are edited.
const MAX_EDITS: usize = 32;
/// Within so many cells of an edit, footings are played from again.
const NEAR: u32 = 2;
/// Footings that are more cells than this behind the best wait until some edits have been tried.
const BEHIND: u32 = 8;

/// Plans get the character's budget once more for each so many cells, up to so many times.
const CELLS_PER_BUDGET: usize = 50_000;
const MOST_BUDGETS: usize = 8;

/// The cells that one suggestion changes. A wall takes as many as the box is tall.
type Change = SmallVec<[Edit; 2]>;

/// A cell, a pace, a stage, and the last edit if that is near.
type Spot = (Cell, i8, u64, Option<Cell>);

struct Footing<S> {
    state: S,
    parent: usize,
    /// The inputs from the parent.
    leg: Inputs,
    /// An index into [`Planner::edit_lists`].
    edits: usize,
    /// Of the way from it to the goal.
    cost: u32,
}

pub(super) struct Planner<'a, C: Character> {
    character: &'a C,
    /// How many cells of the way an edit is worth. The more, the more edits are tried before one is added to another.
    price: u32,
    /// For each cell, the cost of a way to the goal that may dig. It is empty if no edit is wanted.
    to_goal: Vec<u32>,
    footings: Vec<Footing<C::State>>,
    edit_lists: Vec<Vec<Edit>>,
    /// The fewest edits with which each was reached.
    spots: FxHashMap<Spot, usize>,
    /// Each with the footing that it was suggested from.
    suggestions: Vec<(usize, Change)>,
    /// The best rank of each suggestion: of its first cell and its size, and the edit that it is near.
    ranks: FxHashMap<(Cell, bool, usize, Option<Cell>), u32>,
    queue: BinaryHeap<Reverse<(bool, u32, usize)>>,
    /// Of the footing that is nearest to the goal.
    least_cost: u32,
    ticks: u64,
    budget: u64,
}

impl<'a, C: Character> Planner<'a, C> {
    pub fn new(setup: &Setup<'a, C>, price: u32) -> Self {
        Self { price, to_goal: costs_to_goal(setup.game.level(), price), ..Self::without_edits(setup) }
    }

    pub fn without_edits(setup: &Setup<'a, C>) -> Self {
        let budgets = (1 + setup.game.level().grid.cells().len() / CELLS_PER_BUDGET).min(MOST_BUDGETS);
        Self {
            budget: setup.character.budget().saturating_mul(budgets as u64),
            character: setup.character,
            price: 0,
            to_goal: Vec::new(),
            footings: vec![Footing {
                state: setup.start.clone(),
                parent: 0,
                leg: Inputs::default(),
                edits: 0,
                cost: 0,
            }],
            edit_lists: vec![Vec::new()],
            spots: FxHashMap::default(),
            suggestions: vec![(0, Change::new())],
            ranks: FxHashMap::default(),
            queue: [Reverse((false, 0, 0))].into(),
            least_cost: u32::MAX,
            ticks: 0,
        }
    }

    /// The next edits that seem to win, and the inputs. A later edit may have spoilt an earlier move of those.
    pub fn next(&mut self, draft: &mut Draft) -> Option<(Vec<Edit>, Inputs)> {
        while self.ticks < self.budget {
            let Reverse((is_put_off, rank, index)) = self.queue.pop()?;
            // An obstacle that is behind it is worth another look only when all else has failed.
            if !is_put_off && self.footings[self.suggestions[index].0].cost > self.least_cost.saturating_add(BEHIND) {
                self.queue.push(Reverse((true, rank, index)));
                continue;
            }
            let (parent, change) = std::mem::take(&mut self.suggestions[index]);
            let edits = [&self.edit_lists[self.footings[parent].edits][..], &change].concat();
            let game = self.character.enter(draft.with(&edits));
            let (first, state) = (self.footings.len(), self.footings[parent].state.clone());
            let cost = self.cost_from(&game, &state);
            self.footings.push(Footing { state, parent, leg: Inputs::default(), edits: self.edit_lists.len(), cost });
            self.edit_lists.push(edits.clone());
            let (mut waiting, mut queued, mut best) = (BinaryHeap::new(), first, u32::MAX);
            while self.ticks < self.budget {
                for index in std::mem::replace(&mut queued, self.footings.len())..queued {
                    let cost = self.footings[index].cost;
                    // Walks go first, so that a route has few needless jumps.
                    waiting.extend([false, true].map(|jumps| Reverse((cost, jumps, index))));
                    (best, self.least_cost) = (best.min(cost), self.least_cost.min(cost));
                }
                let Some(Reverse((cost, jumps, from))) = waiting.pop() else { break };
                if cost <= best.saturating_add(BEHIND) {
                    if let Some(last_leg) =
                        self.play(&game, &edits, from, if jumps { Moves::Jumps } else { Moves::Walks })
                    {
                        return Some((edits, self.route_to(from, &last_leg)));
                    }
                } else if jumps {
                    self.queue.push(Reverse((
                        true,
                        cost.saturating_add((edits.len() as u32 + 1) * self.price),
                        self.suggestions.len(),
                    )));
                    self.suggestions.push((from, Change::new()));
                }
            }
        }
        None
    }

    /// Off the grid, that of the nearest cell.
    fn cost_from(&self, game: &C::Game<'_>, state: &C::State) -> u32 {
        let (Cell { x, y }, grid) = (game.cell_of(state), &game.level().grid);
        let index = grid.index(x.clamp(0, grid.width() as i32 - 1), y.clamp(0, grid.height() as i32 - 1));
        index.and_then(|index| self.to_goal.get(index)).copied().unwrap_or(0)
    }

    /// Gives the inputs of a move that wins.
    fn play(&mut self, game: &C::Game<'_>, edits: &[Edit], from: usize, moves: Moves) -> Option<Inputs> {
        let (start, scale) = (self.footings[from].state.clone(), game.scale());
        let cover = |pose: Pose| [0, scale.px].map(|margin| scale.covered(pose, margin));
        let at_start = cover(game.pose(&start));
        let (mut leg, mut before, mut won, mut has_left) = (Inputs::default(), at_start, None, false);
        let step = |state: &mut C::State, keys| game.step(state, keys);
        game.roam(&start, moves, step, |keys, state, outcome, is_last| {
            let (pose, is_first) = (game.pose(state), leg.words().len() == 0);
            has_left = (has_left && !is_first) || past_side(game, pose.x)[1] >= 0;
            let (outcome, suggests) =
                (if has_left { Outcome::Dead } else { outcome }, !has_left && !self.to_goal.is_empty());
            let now = if suggests { cover(pose) } else { before };
            self.ticks += 1;
            leg.push(keys, 1);
            if suggests && (now != before || is_first) {
                for change in changes(game.level(), now, before[0], scale.cell_of(pose)) {
                    if !change.iter().any(|edit| at_start[0].contains(edit.at) && edit.shape == Shape::Solid) {
                        self.suggest(game, edits, from, change);
                    }
                }
            }
            before = if is_last { at_start } else { now };
            if outcome == Outcome::Won {
                won.get_or_insert_with(|| leg.clone());
            } else if is_last && outcome == Outcome::Running && pose.has_footing {
                let cell = game.cell_of(state);
                let fewest =
                    self.spots.entry((cell, pose.pace, game.stage(state), near(edits, cell))).or_insert(usize::MAX);
                if edits.len() < *fewest {
                    *fewest = edits.len();
                    let (edits, cost) = (self.footings[from].edits, self.cost_from(game, state));
                    self.footings.push(Footing { state: state.clone(), parent: from, leg: leg.clone(), edits, cost });
                }
            }
            if is_last {
                leg.clear();
            }
        });
        won
    }

    fn suggest(&mut self, game: &C::Game<'_>, edits: &[Edit], from: usize, change: Change) {
        let (level, feet, Edit { at, shape }) = (game.level(), game.cell_of(&self.footings[from].state), change[0]);
        let (count, is_solid) = (edits.len() + change.len(), shape == Shape::Solid);
        let undoes = change.iter().any(|edit| edits.iter().any(|earlier| earlier.at == edit.at));
        let Some(index) = level.grid.index(at.x, at.y).filter(|_| count <= MAX_EDITS && !undoes) else { return };
        // A designer would sooner add to the ground that is there, at the height of the way.
        let is_afloat = neighbours(at).iter().all(|next| !level.shape(next.x, next.y).is_ground());
        let oddness = if is_solid { 2 * at.y.abs_diff(feet.y + 1) + 3 * u32::from(is_afloat) } else { 4 };
        let rank = (count as u32 * self.price + oddness).saturating_add(self.to_goal[index]);
        match self.ranks.entry((at, is_solid, change.len(), near(edits, feet))) {
            Entry::Occupied(best) if *best.get() <= rank => return,
            best => _ = best.insert_entry(rank),
        }
        self.queue.push(Reverse((false, rank, self.suggestions.len())));
        self.suggestions.push((from, change));
    }

    fn route_to(&self, last: usize, last_leg: &Inputs) -> Inputs {
        let back = |&index: &usize| (index != 0).then(|| self.footings[index].parent);
        let (way, mut route): (Vec<_>, _) = (std::iter::successors(Some(last), back).collect(), Inputs::default());
        route.extend(way.iter().rev().flat_map(|&index| self.footings[index].leg.words()).chain(last_leg.words()));
        route
    }
}

fn near(edits: &[Edit], cell: Cell) -> Option<Cell> {
    edits.last().map(|edit| edit.at).filter(|at| at.x.abs_diff(cell.x) <= NEAR && at.y.abs_diff(cell.y) <= NEAR)
}

/// What might help a box that `covers` some cells, is within a pixel of those `around`, and covered others `before`.
fn changes(level: &Level, [covers, around]: [Rect; 2], before: Rect, feet: Cell) -> impl Iterator<Item = Change> {
    let Rect { x, y, width, height } = covers;
    let sides = [
        Rect { x: x - 1, width: 1, ..covers },
        Rect { x: x + width, width: 1, ..covers },
        Rect { y: y - 1, height: 1, ..covers },
        Rect { y: y + height, height: 1, ..covers },
    ];
    let cleared = |cells: Rect, shape| -> Change {
        cells.cells().filter(|at| level.shape(at.x, at.y) == shape).map(|at| Edit { at, shape: Shape::None }).collect()
    };
    let touched = sides.into_iter().filter(move |side| around.contains(side.corner()));
    let falls_through = y + height > before.y + before.height && can_fill(level, feet);
    let filled = falls_through.then(|| smallvec![Edit { at: feet, shape: Shape::Solid }]);
    let all =
        touched.map(move |side| cleared(side, Shape::Solid)).chain([cleared(covers, Shape::Hazard)]).chain(filled);
    all.filter(|change| !change.is_empty() && change.iter().all(|edit| can_edit(level, edit.at)))
}

/// A step costs 1, and `price` more if it is into a cell that has to be cleared.
fn costs_to_goal(level: &Level, price: u32) -> Vec<u32> {
    let mut costs = vec![u32::MAX; level.grid.cells().len()];
    let goals = level.goals.iter().filter_map(|goal| level.grid.index(goal.x, goal.y));
    let mut waiting: BinaryHeap<_> = goals.map(|index| Reverse((0, index))).collect();
    while let Some(Reverse((cost, index))) = waiting.pop() {
        if costs[index] == u32::MAX {
            costs[index] = cost;
            let at = level.grid.cell_at(index);
            let toll = if [Shape::Solid, Shape::Hazard].contains(&level.shape(at.x, at.y)) { price } else { 0 };
            let around = neighbours(at).into_iter().filter_map(|next| level.grid.index(next.x, next.y));
            waiting.extend(around.filter(|&next| costs[next] == u32::MAX).map(|next| Reverse((cost + 1 + toll, next))));
        }
    }
    costs
}
