//! Tests what every verdict takes on trust: that a game repeats itself, that `load` restores all of it, and that its
//! `state` holds all that matters.

use rustc_hash::FxHashMap;

use super::controls::Held;
use super::dice::Dice;
use super::differences::{first_difference, quoted};
use super::engine::{Answer, Fault, Progress, StateId};
use super::guide::Guide;
use super::search::Search;
use super::session::{Run, Session, Ticket, inputs_of, steps_of};
use crate::Level;
use crate::play::Outcome;

/// Random inputs seldom open a door, so the routes come from exploring for up to so many ticks.
const EXPLORED_TICKS: u64 = 30_000;
const ROUTES: usize = 8;
const TAIL_TICKS: usize = 64;
const SAVES_A_ROUTE: usize = 6;
const MAX_PAIRS: usize = 60;
/// How long two ways to one state are followed.
const FOLLOWED_TICKS: usize = 200;

/// How many comparisons agreed, or else the first that did not, in words.
pub type Tested = Result<usize, String>;

/// Two ways to one `state`, each as a route and a tick of it.
type Meeting = [(usize, usize); 2];

/// Inputs that go far into one seed, and how they played from `start`.
pub struct AdapterTest {
    seed: u64,
    routes: Vec<Vec<Held>>,
    runs: Vec<(Vec<Progress>, Run)>,
}

impl AdapterTest {
    /// Finds the routes.
    pub fn new(session: &mut Session<'_>, seed: u64, level: Option<&Level>) -> Result<Self, Fault> {
        let (guide, mut dice) = (level.and_then(Guide::new), Dice::new(seed, 3));
        let mut search =
            Search::new(session, guide.as_ref(), Dice::new(seed, 0), EXPLORED_TICKS.min(session.settings.ticks));
        search.graph = None;
        if session.first.outcome == Outcome::Running {
            search.find_a_win(session)?;
        }
        let (wanderer, mut routes) = (&search.wanderer, Vec::new());
        routes.extend(wanderer.win.as_deref().map(inputs_of));
        let count = wanderer.places.list.len();
        for index in 0..ROUTES {
            let route = inputs_of(&wanderer.route_to(((count - 1) * index / (ROUTES - 1)) as u32));
            routes.push([route, wanderer.tactics.steering.at_random(TAIL_TICKS, &mut dice)].concat());
        }
        let mut runs = Vec::new();
        for route in &routes {
            let run = session.replay(route)?;
            runs.push((session.progress_along(&run), run));
        }
        Ok(Self { seed, routes, runs })
    }

    /// Plays the routes again, in any session of the same seed.
    pub fn repeats(&self, session: &mut Session<'_>) -> Result<Tested, Fault> {
        for (route, (progress, before)) in self.routes.iter().zip(&self.runs).rev() {
            let (before, now) = (session.renumbered(before, progress), session.replay(route)?);
            if let Some((tick, [before, now])) = first_difference(session, [&before, &now]) {
                let inputs = quoted(session, &route[..tick]);
                return Ok(Err(format!("tick {tick} differs, after {inputs}: first {before}, and then {now}")));
            }
        }
        Ok(Ok(self.routes.len()))
    }

    /// Saves along each route, plays on, and goes back. `None` if the game cannot save.
    pub fn loads(&self, session: &mut Session<'_>) -> Result<Option<Tested>, Fault> {
        if !session.can_save {
            return Ok(None);
        }
        let (mut dice, mut count) = (Dice::new(self.seed, 4), 0);
        for (index, route) in self.routes.iter().enumerate() {
            let unbroken = session.replay(route)?;
            let length = unbroken.steps.len().max(1) as u32;
            let mut ticks: Vec<_> =
                (0..SAVES_A_ROUTE).map(|save| if save == 0 { 0 } else { dice.below(length) as usize }).collect();
            ticks.sort_unstable();
            session.start();
            let mut slots = Vec::new();
            for (&before, &tick) in [0].iter().chain(&ticks).zip(&ticks) {
                session.play(&route[before..tick]);
                slots.push(session.new_slot());
                session.save(slots[slots.len() - 1]);
            }
            session.play(&route[ticks[ticks.len() - 1]..]);
            // Each slot is loaded twice, since a load that shares memory with its slot is right the first time.
            let saves = || ticks.iter().copied().zip(slots.iter().copied());
            for (tick, slot) in saves().chain(saves().rev()) {
                session.load(slot);
                let ticket = session.play(&route[tick..]);
                let other = &self.routes[(index + 1 + count % ROUTES) % self.routes.len()];
                session.load(slots[0]);
                session.play(&other[..dice.below(other.len() as u32 + 1) as usize]);
                let loaded = continued(&unbroken, tick, &route[tick..], &session.send()?[ticket]);
                if let Some((differs, [unbroken, loaded])) = first_difference(session, [&unbroken, &loaded]) {
                    let inputs = quoted(session, &route[..differs]);
                    return Ok(Some(Err(format!(
                        "tick {differs} differs, after {inputs}: {unbroken} without a break, but {loaded} after a `load` of tick {tick}"
                    ))));
                }
                count += 1;
            }
        }
        Ok(Some(Ok(count)))
    }

    /// Where two routes meet in a `state`, plays the rest of each after the other. `None` if the game gives none.
    pub fn states(&self, session: &mut Session<'_>) -> Result<Option<Tested>, Fault> {
        if session.first.state.is_none() {
            return Ok(None);
        }
        let (runs, mut meetings) = self.meetings(session)?;
        let mut dice = Dice::new(self.seed, 5);
        let point = |(route, tick): (usize, usize)| runs[route].points().nth(tick);
        meetings.sort_by_cached_key(|&[one, other]| (point(one) == point(other), dice.below(u32::MAX)));
        meetings.truncate(MAX_PAIRS);
        for &[(route, tick), (other_route, other_tick)] in &meetings {
            let (way, other_way) = (&self.routes[route][..tick], &self.routes[other_route][..other_tick]);
            for rest in [&self.routes[route][tick..], &self.routes[other_route][other_tick..]] {
                let rest = &rest[..rest.len().min(FOLLOWED_TICKS)];
                let [one, other] = [way, other_way].map(|way| play_after(session, way, rest));
                let answers = session.send()?;
                let [one, other] = [one, other].map(|ticket| continued(&Run::default(), 0, rest, &answers[ticket]));
                if let Some((differs, [one, other])) = first_difference(session, [&one, &other]) {
                    let [way, other_way, rest] =
                        [way, other_way, &rest[..differs]].map(|inputs| quoted(session, inputs));
                    return Ok(Some(Err(format!(
                        "{way} and {other_way} give the same `state`, but tick {differs} of then {rest} differs: {one}, and {other}"
                    ))));
                }
            }
        }
        Ok(Some(Ok(meetings.len())))
    }

    /// With the run of each route.
    fn meetings(&self, session: &mut Session<'_>) -> Result<(Vec<Run>, Vec<Meeting>), Fault> {
        let (mut first_at, mut runs, mut meetings) = (FxHashMap::<StateId, _>::default(), Vec::new(), Vec::new());
        for (index, route) in self.routes.iter().enumerate() {
            session.start();
            route.iter().for_each(|&held| _ = session.play(&[held]));
            let answers = session.send()?;
            for (tick, answer) in answers.iter().enumerate().filter(|(_, answer)| answer.outcome == Outcome::Running) {
                let Some(state) = answer.state else { continue };
                let (first_route, first_tick) = *first_at.entry(state).or_insert((index, tick));
                if self.routes[first_route][..first_tick] != route[..tick] {
                    meetings.push([(first_route, first_tick), (index, tick)]);
                }
            }
            let path: Vec<_> = answers.iter().flat_map(|answer| answer.path.first().copied()).collect();
            runs.push(Run { start: path[0], steps: steps_of(route, &path[1..]).collect(), outcome: Outcome::Running });
        }
        Ok((runs, meetings))
    }
}

fn play_after(session: &mut Session<'_>, way: &[Held], rest: &[Held]) -> Ticket {
    session.start();
    session.play(way);
    session.play(rest)
}

/// The first `ticks` of `run`, and then what `inputs` gave.
fn continued(run: &Run, ticks: usize, inputs: &[Held], answer: &Answer) -> Run {
    let steps = run.steps[..ticks].iter().copied().chain(steps_of(inputs, &answer.path)).collect();
    Run { start: run.start, steps, outcome: if inputs.is_empty() { run.outcome } else { answer.outcome } }
}
