//! Makes a witness shorter, by cutting out its loops and by looking for shortcuts. Every change is played to the end.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::controls::Held;
use super::dice::Dice;
use super::engine::{Fault, Point};
use super::places::square_and_progress;
use super::session::{Session, Step, inputs_of, steps_of};
use super::steering::Steering;
use super::tree::{NodeId, ROOT, Tree};
use crate::play::Outcome;

const SLOTS: u16 = 128;
/// The ticks between the nodes of the route, which are where it can be saved.
const NODE_TICKS: usize = 16;
/// It may play so many times the witness's ticks, this share of the search's, and so many more.
const TIMES_THE_LENGTH: u64 = 3;
const SHARE_OF_THE_SEARCH: u64 = 4;
const EXTRA_TICKS: u64 = 1000;
const IDLE_ROUNDS: usize = 6;
/// Rounds take turns in how near two points must be, in cells, to count as one.
const NEARNESS: [f64; 3] = [0.0, 0.1, 0.4];
/// A try is given up when it is so many cells from where it should be.
const ASTRAY: f64 = 2.0;
const PROBES_A_ROUND: usize = 8;
const LONGEST_PROBE: u32 = 96;

/// Other steps in the place of those from one tick to another.
#[derive(Clone)]
struct Shortcut {
    from: usize,
    to: usize,
    steps: Vec<Step>,
}

impl Shortcut {
    fn gain(&self) -> usize {
        self.to - self.from - self.steps.len()
    }
}

type TicksByPlace = FxHashMap<([i32; 2], u32), Vec<usize>>;

struct Shortener<'s, 'a> {
    session: &'s mut Session<'a>,
    route: Vec<Step>,
    tree: Tree,
    /// The node at each multiple of [`NODE_TICKS`].
    nodes: Vec<NodeId>,
    /// The session's count of ticks at which to stop.
    last_tick: u64,
}

pub(super) fn shorten(
    session: &mut Session<'_>,
    route: Vec<Step>,
    steering: &Steering,
    dice: &mut Dice,
) -> Result<Vec<Step>, Fault> {
    let ticks = TIMES_THE_LENGTH * route.len() as u64 + session.ticks() / SHARE_OF_THE_SEARCH + EXTRA_TICKS;
    let last_tick = session.ticks() + ticks;
    let mut shortener =
        Shortener { tree: Tree::new(session, SLOTS), session, route: Vec::new(), nodes: vec![ROOT], last_tick };
    shortener.take(route, 0);
    shortener.release_idle_groups()?;
    let mut idle_rounds = 0;
    for (round, nearness) in NEARNESS.into_iter().cycle().enumerate() {
        let before = shortener.route.len();
        if idle_rounds == IDLE_ROUNDS || !shortener.has_ticks_left() || before < 2 {
            break;
        }
        let mut shortcuts = shortener.loops(nearness);
        if nearness > 0.0 {
            shortcuts.extend(shortener.probe(nearness, steering, dice)?);
        }
        // By luck after the first round, so that one that fails does not always crowd out the others.
        shortcuts
            .sort_by_cached_key(|it| Reverse(it.gain() * if round == 0 { 1 } else { dice.of_any_size(64) as usize }));
        shortener.try_shortcuts(shortcuts)?;
        idle_rounds = if shortener.route.len() < before { 0 } else { idle_rounds + 1 };
    }
    Ok(shortener.route)
}

impl Shortener<'_, '_> {
    fn has_ticks_left(&self) -> bool {
        self.session.ticks() < self.last_tick
    }

    fn point(&self, tick: usize) -> Point {
        tick.checked_sub(1).map_or(self.session.origin(), |index| self.route[index].point)
    }

    /// The first `kept` ticks are as they were.
    fn take(&mut self, route: Vec<Step>, kept: usize) {
        self.nodes.truncate(kept / NODE_TICKS + 1);
        for steps in route.chunks_exact(NODE_TICKS).skip(self.nodes.len() - 1) {
            self.nodes.push(self.tree.add(self.nodes[self.nodes.len() - 1], steps.iter().copied()));
        }
        self.route = route;
    }

    /// Buttons that the win does not need hide its loops, and make it harder to read.
    fn release_idle_groups(&mut self) -> Result<(), Fault> {
        let controls = &self.session.settings.controls;
        for group in controls.groups().iter().filter(|_| !controls.is_turn_based()) {
            let buttons: u64 = group.iter().map(|choice| choice.0).sum();
            let steps: Vec<_> =
                self.route.iter().map(|&step| Step { held: Held(step.held.0 & !buttons), ..step }).collect();
            if steps != self.route {
                self.wins_with(&[Shortcut { from: 0, to: steps.len(), steps }])?;
            }
        }
        Ok(())
    }

    fn ticks_by_place(&self) -> TicksByPlace {
        let mut ticks = TicksByPlace::default();
        (0..self.route.len()).for_each(|tick| {
            ticks.entry(square_and_progress(self.session.settings, self.point(tick))).or_default().push(tick)
        });
        ticks
    }

    /// The last tick at which the route is near `point`, and moves much as one that came from `before`.
    fn last_near(&self, [before, point]: [Point; 2], nearness: f64, ticks: &TicksByPlace) -> Option<usize> {
        const LOOKED_AT: usize = 64;
        let is_turn_based = self.session.settings.controls.is_turn_based();
        let is_near = |&tick: &usize| {
            let (its_own, its_last) = (self.point(tick), self.point(tick.saturating_sub(1)));
            let moved_along = Point { x: before.x + its_own.x - point.x, y: before.y + its_own.y - point.y, ..point };
            self.cells_apart(point, its_own) <= nearness
                && (is_turn_based || self.cells_apart(moved_along, its_last) <= 0.001 + nearness / 2.0)
        };
        ticks
            .get(&square_and_progress(self.session.settings, point))?
            .iter()
            .rev()
            .take(LOOKED_AT)
            .copied()
            .find(is_near)
    }

    fn cells_apart(&self, one: Point, other: Point) -> f64 {
        ((one.x - other.x).abs() + (one.y - other.y).abs()) / self.session.settings.cell
    }

    /// Wherever the route comes back to a point that it has been at.
    fn loops(&self, nearness: f64) -> Vec<Shortcut> {
        let ticks = self.ticks_by_place();
        let from_tick = |from: usize| {
            let to = self.last_near([self.point(from.saturating_sub(1)), self.point(from)], nearness, &ticks)?;
            // A slow step leaves it near where it was, and is no loop.
            let covered: f64 =
                (from..to.min(from + 16)).map(|tick| self.cells_apart(self.point(tick), self.point(tick + 1))).sum();
            let is_a_crawl = to <= from + 16 && covered < 2.0 * self.cells_apart(self.point(from), self.point(to));
            (to > from && !is_a_crawl).then(|| Shortcut { from, to, steps: Vec::new() })
        };
        (0..self.route.len()).filter_map(from_tick).collect()
    }

    /// Plays runs from the route that head for a later part of it, and gives those that get there sooner.
    fn probe(&mut self, nearness: f64, steering: &Steering, dice: &mut Dice) -> Result<Vec<Shortcut>, Fault> {
        let mut starts: Vec<_> =
            (0..PROBES_A_ROUND).map(|_| dice.below(self.route.len() as u32 - 1) as usize).collect();
        starts.sort_unstable();
        let mut probes = Vec::new();
        for from in starts {
            let to = self.route.len().min(from + 2 + dice.below(LONGEST_PROBE) as usize);
            let inputs = steering.head_for(self.point(from), self.point(to), to - from - 1, dice);
            self.go_to(from);
            probes.push((from, self.session.play(&inputs), inputs));
        }
        let (answers, ticks) = (self.session.send()?, self.ticks_by_place());
        let best = |(from, ticket, inputs): (usize, usize, Vec<_>)| {
            let (steps, outcome): (Vec<_>, _) =
                (steps_of(&inputs, &answers[ticket].path).collect(), answers[ticket].outcome);
            let meeting = |count: usize| {
                let before = count.checked_sub(2).map_or(self.point(from), |index| steps[index].point);
                let to = match outcome {
                    Outcome::Won if count == steps.len() => self.route.len(),
                    _ => self.last_near([before, steps[count - 1].point], nearness, &ticks)?,
                };
                (to > from + count).then(|| (to - from - count, count, to))
            };
            let (_, count, to) = (1..=steps.len()).filter_map(meeting).max()?;
            Some(Shortcut { from, to, steps: steps[..count].to_vec() })
        };
        Ok(probes.into_iter().filter_map(best).collect())
    }

    fn go_to(&mut self, tick: usize) {
        self.tree.go_to(self.nodes[tick / NODE_TICKS], self.session);
        self.session.play(&inputs_of(&self.route[tick - tick % NODE_TICKS..tick]));
    }

    /// Tries the first that do not overlap all at once, and then in halves. Later ones go first, since taking one
    /// moves all that follow.
    fn try_shortcuts(&mut self, mut shortcuts: Vec<Shortcut>) -> Result<(), Fault> {
        let mut is_taken = vec![false; self.route.len()];
        shortcuts.retain(|shortcut| {
            let is_free = !is_taken[shortcut.from] && !is_taken[shortcut.to - 1];
            is_taken[shortcut.from..if is_free { shortcut.to } else { shortcut.from }].fill(true);
            is_free
        });
        shortcuts.sort_by_key(|shortcut| shortcut.from);
        shortcuts.dedup_by(|later, earlier| later.from < earlier.to);
        let mut waiting = vec![&shortcuts[..]];
        while let Some(group) = waiting.pop().filter(|group| !group.is_empty() && self.has_ticks_left()) {
            if !self.wins_with(group)? && group.len() > 1 {
                waiting.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
            }
        }
        Ok(())
    }

    /// If so, that is the route from now on.
    fn wins_with(&mut self, shortcuts: &[Shortcut]) -> Result<bool, Fault> {
        let (kept, mut expected) = (shortcuts[0].from, Vec::<Step>::new());
        // A later shortcut may have led to a win before the end of these.
        if shortcuts[shortcuts.len() - 1].to > self.route.len() {
            return Ok(false);
        }
        for (index, shortcut) in shortcuts.iter().enumerate() {
            let end = shortcuts.get(index + 1).map_or(self.route.len(), |next| next.from);
            expected.extend(shortcut.steps.iter().chain(&self.route[shortcut.to..end]));
        }
        // A route that is a little off may need a little longer for its last steps.
        let spare = (self.route.len() - kept - expected.len()).saturating_sub(1).min(NODE_TICKS);
        expected.extend(self.route.last().into_iter().cycle().take(spare));
        let (mut played, mut outcome) = (Vec::new(), Outcome::Running);
        self.go_to(kept);
        while outcome == Outcome::Running && played.len() < expected.len() {
            let inputs = inputs_of(&expected[played.len()..expected.len().min(2 * played.len() + NODE_TICKS)]);
            let ticket = self.session.play(&inputs);
            let answer = self.session.send()?.swap_remove(ticket);
            played.extend(steps_of(&inputs, &answer.path));
            outcome = answer.outcome;
            let is_astray = |last: &Step| self.cells_apart(last.point, expected[played.len() - 1].point) > ASTRAY;
            if outcome == Outcome::Running && played.last().is_none_or(is_astray) {
                break;
            }
        }
        if outcome == Outcome::Won {
            self.take([&self.route[..kept], &played].concat(), kept);
        }
        Ok(outcome == Outcome::Won)
    }
}
