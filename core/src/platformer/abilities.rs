use crate::platformer::body::{Body, Keys, State};

/// The ticks that one measurement may play. Only a body that stays up for hours comes near it.
const BUDGET: u32 = 1 << 20;

/// What a body can do on level ground, measured by playing it. Lengths are in pixels.
///
/// Each figure is one that the body achieves, with no help from walls, ramps or ladders.
///
/// ```
/// use tileproof_core::audit::Abilities;
/// use tileproof_core::body::Body;
///
/// let abilities = Abilities::of(&Body::default());
/// assert_eq!((abilities.jump_height, abilities.jump_ticks), (42.5, 32));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Abilities {
    /// How far one jump lifts the feet.
    pub jump_height: f64,
    /// How far one jump at full speed carries the body before it lands at the same height.
    pub jump_length: f64,
    /// How long that jump lasts.
    pub jump_ticks: u32,
    /// It crosses any narrower gap between ledges of one height, using its own width, coyote time and air jumps.
    pub longest_gap: f64,
    /// The highest ledge or plank that it gets onto, using its air jumps.
    pub tallest_step: f64,
}

impl Abilities {
    /// Measures `body`.
    pub fn of(body: &Body) -> Self {
        let fly = |timing| Flight::play(body, timing, 0, &mut { BUDGET });
        let single = fly(Timing { after_ledge: 0, after_apex: None });
        let tallest = fly(Timing { after_ledge: 0, after_apex: Some(0) });
        Self {
            jump_height: body.scale().pixels(single.height),
            jump_length: body.scale().pixels(single.length),
            jump_ticks: single.ticks,
            longest_gap: Self::longest_gap_to(body, 0),
            tallest_step: body.scale().pixels(tallest.height),
        }
    }

    /// As [`Abilities::longest_gap`], for a far side that is `rise` units higher.
    pub(crate) fn longest_gap_to(body: &Body, rise: i64) -> f64 {
        let late = |after_ledge| Timing { after_ledge, after_apex: None };
        let last_chance = u32::from(body.coyote_ticks.saturating_sub(1));
        let mut longest = longest_of(body, rise, (0..=last_chance).map(late));
        if body.air_jumps > 0 {
            for after_ledge in [0, longest.timing.after_ledge, last_chance] {
                let flight = longest_of(body, rise, (0..).map(|wait| Timing { after_ledge, after_apex: Some(wait) }));
                longest = if flight.length > longest.length { flight } else { longest };
            }
        }
        body.scale().pixels(longest.length + 2 * body.half_width)
    }
}

/// The ticks to wait before each press.
#[derive(Clone, Copy, Default)]
struct Timing {
    after_ledge: u32,
    /// `None` leaves the air jumps unused.
    after_apex: Option<u32>,
}

/// A jump at full speed from the very end of a ledge, up to the last tick in which it could land `rise` higher.
#[derive(Default)]
struct Flight {
    timing: Timing,
    height: i64,
    length: i64,
    ticks: u32,
    /// Whether the last jump came too late to regain the ledge's height.
    is_late: bool,
}

impl Flight {
    fn play(body: &Body, timing: Timing, rise: i64, budget: &mut u32) -> Self {
        let mut flight = Self { timing, ..Self::default() };
        let mut state = State::running(body);
        let (mut tick, mut falling_for) = (0, 0);
        while *budget > 0 {
            let has_jumped = tick > timing.after_ledge;
            let air_wait = timing.after_apex.filter(|_| has_jumped && state.air_jumps > 0);
            if has_jumped && air_wait.is_none() && state.vy >= 0 && state.y > -rise {
                break;
            }
            let presses = tick == timing.after_ledge || air_wait.is_some_and(|wait| falling_for > wait);
            // The button must be up for a tick before the next press. For height, that is the last tick of the rise.
            let holds = state.rising && state.vy + if air_wait == Some(0) { body.gravity } else { 0 } < 0;
            let could_land = state.y <= -rise;
            body.control(&mut state, Keys::RIGHT | if presses || holds { Keys::JUMP } else { Keys::NONE });
            (state.x, state.y, state.grounded) = (state.x + state.vx, state.y + state.vy, false);
            (tick, *budget) = (tick + 1, *budget - 1);
            falling_for = if presses || holds { 0 } else { falling_for + 1 };
            flight.height = flight.height.max(-state.y);
            flight.is_late = !could_land && (flight.is_late || presses);
            if could_land {
                (flight.length, flight.ticks) = (state.x, tick);
            }
        }
        flight
    }
}

/// Tries ever later `timings` until one is too late.
fn longest_of(body: &Body, rise: i64, timings: impl Iterator<Item = Timing>) -> Flight {
    let mut budget = BUDGET;
    let flights = timings.map_while(|timing| (budget > 0).then(|| Flight::play(body, timing, rise, &mut budget)));
    flights.take_while(|flight| !flight.is_late).max_by_key(|flight| flight.length).unwrap_or_default()
}
