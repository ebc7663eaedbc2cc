//! Finds the jumps of a route that leave a player little time.
//!
//! Moving one press in a witness would upset all that follows, as it would not for a player. So a moved press counts
//! as good if the body then gets back onto the route by play that needs no timing: it heads for where the route
//! landed, and jumps only when a wall has stopped it.

use rustc_hash::FxHashMap;

use super::body::{Body, Game, Inputs, Keys, Outcome, State};
use crate::{Cell, Finding, FindingKind, Scratch};

/// How long a try may take to get back onto the route, beyond the time of the route's own jump.
const RECOVERY_SECONDS: usize = 4;
/// The ways to hold the button that are tried besides the route's own, in eighths of a full rise.
const HOLDS: [u32; 6] = [8, 6, 4, 3, 2, 0];

/// A witness, tick by tick.
struct Route<'a, G: Game, F> {
    game: &'a G,
    /// The body's part of a state, and its settings then.
    body_of: F,
    keys: Vec<Keys>,
    /// The state before each tick, and after the last.
    states: Vec<G::State>,
    /// The last index in `states` at which it has footing in a cell.
    last_in: FxHashMap<Cell, usize>,
}

/// A finding for each press of `witness` that has a window of fewer than `least` ticks.
pub(super) fn find<'a, G: Game>(
    game: &'a G,
    start: G::State,
    body_of: impl Fn(&G::State) -> (State, &'a Body),
    witness: &Inputs,
    least: u32,
    scratch: &mut Scratch,
) -> Vec<Finding> {
    let (route, mut findings) = (&Route::play(game, body_of, start, witness), Vec::new());
    scratch.counters.ticks += route.keys.len() as u64;
    for (press, (keys, before)) in route.keys.iter().zip(&route.states).enumerate() {
        let (own, body) = (route.body_of)(before);
        if !keys.contains(Keys::JUMP) || own.jump_held {
            continue;
        }
        let landing = (press + 1..route.keys.len()).find(|&tick| has_landed(&(route.body_of)(&route.states[tick]).0));
        let mut jump = Jump { body, route, press, landing: landing.unwrap_or(route.keys.len()), ticks: 0 };
        let window = jump.widest_window(least as usize);
        scratch.counters.ticks += jump.ticks;
        if window < least as usize {
            let (plural, ms) = (if window == 1 { "" } else { "s" }, window * 1000 / body.hz as usize);
            let to = game.cell_of(&route.states[jump.landing]);
            let message = format!("the jump to {to} must be pressed inside {window} tick{plural} ({ms} ms)");
            let witness = Some(route.keys[..=press].iter().copied().collect::<Inputs>().to_string());
            let finding = Finding::suspected(FindingKind::TightJump, game.cell_of(before), message);
            findings.push(Finding { witness, ..finding });
        }
    }
    findings
}

fn has_landed(state: &State) -> bool {
    state.has_footing() && state.buffer == 0
}

impl<'a, G: Game, F> Route<'a, G, F> {
    fn play(game: &'a G, body_of: F, mut state: G::State, witness: &Inputs) -> Self {
        let mut route =
            Self { game, body_of, keys: Vec::new(), states: vec![state.clone()], last_in: FxHashMap::default() };
        for keys in witness.keys() {
            let outcome = game.step(&mut state, keys);
            route.last_in.extend(game.pose(&state).has_footing.then(|| (game.cell_of(&state), route.states.len())));
            route.keys.push(keys);
            route.states.push(state.clone());
            if outcome != Outcome::Running {
                break;
            }
        }
        route
    }
}

/// One press of a route, and the tick at which the route next lands or wins.
struct Jump<'r, 'a, G: Game, F> {
    body: &'a Body,
    route: &'r Route<'a, G, F>,
    press: usize,
    landing: usize,
    /// Played so far.
    ticks: u64,
}

impl<'a, G: Game, F: Fn(&G::State) -> (State, &'a Body)> Jump<'_, 'a, G, F> {
    /// The most ticks in a row at which one way of jumping works. It stops counting at `enough`.
    fn widest_window(&mut self, enough: usize) -> usize {
        let span = enough as isize;
        let earlier = (1..span).take_while(|shift| self.works(-shift, None)).count();
        let later = (1..span - earlier as isize).take_while(|&shift| self.works(shift, None)).count();
        let mut widest = earlier + 1 + later;
        // The route's way of jumping may be a poor one, so a press is tight only if plain jumps nearby are too.
        let rise_ticks = self.body.rise_ticks();
        let span = span + 2 * rise_ticks as isize;
        for hold in HOLDS.map(|eighths| (rise_ticks * eighths / 8) as usize + 1) {
            let mut window = 0;
            for shift in -span..=span {
                if widest >= enough {
                    return widest;
                }
                window = if self.works(shift, Some(hold)) { window + 1 } else { 0 };
                widest = widest.max(window);
            }
        }
        widest
    }

    /// Whether a press `shift` ticks later gets back onto the route. With a `hold`, it is a plain jump towards the
    /// landing; without, the route's own keys follow.
    fn works(&mut self, shift: isize, hold: Option<usize>) -> bool {
        let Self { body, route, press, landing, .. } = *self;
        let Some(first) = press.checked_add_signed(shift.min(0)) else { return false };
        let (mut whole, wait) = (route.states[first].clone(), shift.max(0) as usize);
        let (mut state, target) = ((route.body_of)(&whole).0, route.game.pose(&route.states[landing]).x);
        let (mut has_come_down, mut is_stuck) = (false, false);
        for tick in 0..wait + landing - press + RECOVERY_SECONDS * body.hz as usize {
            let onward = Keys::towards(target - state.x);
            let keys = match (tick.checked_sub(wait), hold) {
                _ if has_come_down && (is_stuck || state.jump_held) => onward | body.jump_button(&state, false),
                _ if has_come_down => onward,
                (None, None) => Keys::towards(route.keys[press].direction()),
                (None, Some(_)) => onward,
                (Some(since), None) => route.keys[press..landing].get(since).copied().unwrap_or(onward),
                (Some(since), Some(hold)) if since < hold => onward | Keys::JUMP,
                (Some(_), Some(_)) => onward | body.jump_button(&state, true),
            };
            let before = state;
            let outcome = route.game.step(&mut whole, keys);
            state = (route.body_of)(&whole).0;
            self.ticks += 1;
            if outcome != Outcome::Running {
                return outcome == Outcome::Won;
            }
            if state.has_footing()
                && route.last_in.get(&route.game.cell_of(&whole)).is_some_and(|&last| last >= landing)
            {
                return true;
            }
            is_stuck = state.grounded && state.x == before.x && state.vx == 0;
            has_come_down |= tick >= wait && has_landed(&state);
        }
        false
    }
}
