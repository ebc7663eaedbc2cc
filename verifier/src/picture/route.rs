//! Where the body goes when some inputs are played.

use serde::{Deserialize, Serialize};
use tileproof_core::body::{Frame, Inputs, Outcome};
use tileproof_core::internal::{Appearance, Run, Solver, Story};
use tileproof_core::{Cell, Level, Rect};

use super::keyframes::keyframes;
use super::{Canvas, Sign, View};
use crate::examined::{EventRecord, Examined, Play};
use crate::game::Game;
use crate::recipe::Recipe;

/// A route that needs more places is drawn less exactly.
const MAX_PLACES: usize = 16_384;
/// The same for the way to a finding, of which a seed can have many.
const MAX_PLACES_OF_A_WAY: usize = 4096;
/// A game does not say how large its character is. It is drawn with sides of so many cells.
const GAME_BODY: f64 = 0.75;

/// Lengths are in parts of a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Route {
    pub(crate) inputs: String,
    /// The middle of the body, from the start to the last tick. It moves evenly from one to the next.
    pub(crate) places: Vec<[i32; 2]>,
    /// The ticks between places in an older file, which has no `place_ticks`.
    pub(crate) stride: u64,
    pub(crate) ticks: u64,
    /// Ticks in a second.
    pub(crate) hz: u32,
    /// Width and height.
    pub(crate) body: [i32; 2],
    /// The tick at which the missed move starts, if the route ends with one.
    pub(crate) missed_from: Option<u64>,
    /// Each time that a thing comes or goes: the tick, its cells as x, y, width and height, and whether it is there.
    #[serde(default)]
    pub(crate) changes: Vec<(u64, [i32; 4], bool)>,
    /// The tick of each place.
    #[serde(default)]
    pub(crate) place_ticks: Vec<u64>,
    /// The name of the last tick's [`Outcome`]. An older file has none.
    #[serde(default)]
    pub(crate) outcome: Option<String>,
    /// What it does with things. An older file has that only in the seed's record.
    #[serde(default)]
    pub(crate) events: Vec<EventRecord>,
}

impl Route {
    pub(crate) const PARTS_OF_A_CELL: i32 = 64;

    /// The seed's witness, or else its best try.
    pub(super) fn of(recipe: &Recipe, seen: &Examined) -> Option<Self> {
        if let Some((game, play)) = recipe.game.as_ref().zip(seen.play.as_ref()) {
            return Some(Self::in_game(game, play, &play.played.inputs, &play.played.run, MAX_PLACES));
        }
        let (inputs, missed_from) = seen.route()?;
        Self::replayed(recipe.solver()?, &seen.level, inputs, missed_from, MAX_PLACES)
    }

    /// What the witness of one of the seed's findings does.
    pub(super) fn way(recipe: &Recipe, seen: &Examined, witness: &str) -> Option<Self> {
        if let Some((game, play)) = recipe.game.as_ref().zip(seen.play.as_ref()) {
            return Some(Self::in_game(game, play, witness, play.ways.get(witness)?, MAX_PLACES_OF_A_WAY));
        }
        Self::replayed(recipe.solver()?, &seen.level, &witness.parse().ok()?, None, MAX_PLACES_OF_A_WAY)
    }

    fn in_game(game: &Game, play: &Play, inputs: &str, run: &Run, most_places: usize) -> Self {
        Self {
            inputs: inputs.to_owned(),
            hz: game.hz,
            body: [in_parts(GAME_BODY).round() as i32; 2],
            ..Self::through(middles_in_game(game, play, run), run.outcome, None, most_places)
        }
    }

    fn replayed(
        solver: &dyn Solver,
        level: &Level,
        inputs: &Inputs,
        missed_from: Option<u64>,
        most_places: usize,
    ) -> Option<Self> {
        let Appearance { hz, tile_size, size, .. } = solver.appearance();
        let mut outcome = Outcome::Running;
        let frames = solver.replay(level, inputs, 0.0).ok()?.inspect(|frame| outcome = frame.outcome);
        let middles: Vec<_> = frames.map(middle_of(solver)).collect();
        let story = if level.things.is_empty() { Story::default() } else { solver.story(level, inputs) };
        let changes = story.changes.iter().map(|change| {
            let Rect { x, y, width, height } = level.things[change.thing].rect;
            (change.tick, [x, y, width, height], change.is_there)
        });
        Some(Self {
            inputs: inputs.to_string(),
            hz,
            body: size.map(|pixels| in_parts(pixels / tile_size).round() as i32),
            changes: changes.collect(),
            events: story.events.iter().map(EventRecord::of).collect(),
            ..Self::through(middles.into_iter(), outcome, missed_from, most_places)
        })
    }

    /// `middles` are in cells, one for each tick from 0.
    fn through(
        middles: impl Iterator<Item = [f64; 2]>,
        outcome: Outcome,
        missed_from: Option<u64>,
        most_places: usize,
    ) -> Self {
        let path: Vec<_> = middles.map(|middle| middle.map(in_parts)).collect();
        let kept = keyframes(&path, missed_from.map(|tick| tick as usize), most_places);
        Self {
            places: kept.iter().map(|&tick| path[tick].map(|parts| parts.round() as i32)).collect(),
            place_ticks: kept.iter().map(|&tick| tick as u64).collect(),
            ticks: path.len() as u64 - 1,
            missed_from,
            outcome: Some(outcome.name().to_owned()),
            ..Self::default()
        }
    }

    /// The middle of the character after each tick of the seed's route, in cells and from tick 0.
    pub(crate) fn middles<'a>(recipe: &'a Recipe, seen: &'a Examined) -> impl Iterator<Item = [f64; 2]> + 'a {
        let played = recipe.game.as_ref().zip(seen.play.as_ref());
        let of_game = played.map(|(game, play)| middles_in_game(game, play, &play.played.run));
        let of_model = recipe.solver().zip(seen.route()).and_then(|(solver, (inputs, _))| {
            Some(solver.replay(&seen.level, inputs, 0.0).ok()?.map(middle_of(solver)))
        });
        of_game.into_iter().flatten().chain(of_model.into_iter().flatten())
    }

    /// Each place after its tick.
    pub(crate) fn timed_places(&self) -> impl Iterator<Item = (u64, [i32; 2])> {
        let tick = |index: usize| self.place_ticks.get(index).copied().unwrap_or(index as u64 * self.stride);
        self.places.iter().enumerate().map(move |(index, &place)| (tick(index).min(self.ticks), place))
    }

    /// The places up to the missed move, and those of it. Both have the place where it starts.
    pub(crate) fn before_and_after_the_miss(&self) -> [&[[i32; 2]]; 2] {
        let before = self.timed_places().filter(|&(tick, _)| self.missed_from.is_none_or(|from| tick <= from)).count();
        [&self.places[..before], &self.places[before.saturating_sub(1)..]]
    }

    pub(crate) fn cell_of(place: [i32; 2]) -> Cell {
        let [x, y] = place.map(|parts| parts.div_euclid(Self::PARTS_OF_A_CELL));
        Cell::new(x, y)
    }

    pub(crate) fn start(&self) -> Cell {
        Self::cell_of(self.places.first().copied().unwrap_or_default())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, view: View) {
        let in_cells = |place: &[i32; 2]| place.map(|parts| parts as f32 / Self::PARTS_OF_A_CELL as f32);
        for (sign, places) in [Sign::Route, Sign::Missed].into_iter().zip(self.before_and_after_the_miss()) {
            sign.draw_path(canvas, view, &places.iter().map(in_cells).collect::<Vec<_>>());
        }
    }
}

/// A game may answer with any number, and a place has to fit an `i32`.
fn in_parts(cells: f64) -> f64 {
    (cells * f64::from(Route::PARTS_OF_A_CELL)).clamp(i32::MIN.into(), i32::MAX.into())
}

fn middle_of(solver: &dyn Solver) -> impl Fn(Frame) -> [f64; 2] + use<> {
    let Appearance { tile_size, size, .. } = solver.appearance();
    move |frame| [frame.x, frame.y - size[1] / 2.0].map(|pixels| pixels / tile_size)
}

fn middles_in_game<'a>(game: &'a Game, play: &Play, run: &'a Run) -> impl Iterator<Item = [f64; 2]> + use<'a> {
    let corner = play.corner.unwrap_or_default();
    run.points().map(|point| game.in_cells(point)).map(move |[x, y]| [x - f64::from(corner.x), y - f64::from(corner.y)])
}
