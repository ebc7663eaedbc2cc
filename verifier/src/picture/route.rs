//! Where the body goes when some inputs are played.

use serde::{Deserialize, Serialize};
use tileproof_core::body::Inputs;
use tileproof_core::internal::{Appearance, Played, Solver};
use tileproof_core::{Cell, Level, Rect};

use super::{Canvas, Sign, View};
use crate::examined::{Examined, Play};
use crate::game::Game;
use crate::recipe::Recipe;

/// A longer route is thinned to about this many places.
const MAX_PLACES: u64 = 4096;
/// A game does not say how large its character is. It is drawn with sides of so many cells.
const GAME_BODY: f64 = 0.75;

/// Lengths are in parts of a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Route {
    pub(crate) inputs: String,
    /// The middle of the body, from the start to the last tick.
    pub(crate) places: Vec<[i32; 2]>,
    /// Ticks between places; the last two may be closer.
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
}

impl Route {
    pub(crate) const PARTS_OF_A_CELL: i32 = 64;

    pub(super) fn of(recipe: &Recipe, seen: &Examined) -> Option<Self> {
        if let Some((game, play)) = recipe.game.as_ref().zip(seen.play.as_ref()) {
            let Played { inputs, run, .. } = &play.played;
            return Some(Self::through(
                middles_in_game(game, play),
                inputs.clone(),
                run.steps.len() as u64,
                game.hz,
                [GAME_BODY; 2],
            ));
        }
        let (solver, (inputs, missed_from)) = (recipe.solver()?, seen.route()?);
        let Appearance { hz, tile_size, size, .. } = solver.appearance();
        let (middles, body) = (middles_of(solver, &seen.level, inputs)?, size.map(|pixels| pixels / tile_size));
        let changes = seen.story.changes.iter().map(|change| {
            let Rect { x, y, width, height } = seen.level.things[change.thing].rect;
            (change.tick, [x, y, width, height], change.is_there)
        });
        Some(Self {
            missed_from,
            changes: changes.collect(),
            ..Self::through(middles, inputs.to_string(), inputs.ticks(), hz, body)
        })
    }

    /// Lengths are in cells here. The run may end before `most_ticks`.
    fn through(
        middles: impl Iterator<Item = [f64; 2]>,
        inputs: String,
        most_ticks: u64,
        hz: u32,
        body: [f64; 2],
    ) -> Self {
        let parts = |cells: f64| (cells * f64::from(Self::PARTS_OF_A_CELL)).round() as i32;
        let (stride, mut places) = (most_ticks.div_ceil(MAX_PLACES).max(1), Vec::new());
        let keep =
            |(tick, middle): &(u64, [f64; 2])| places.extend(tick.is_multiple_of(stride).then(|| middle.map(parts)));
        let (ticks, last) = (0..).zip(middles).inspect(keep).last().unwrap_or_default();
        places.extend((!ticks.is_multiple_of(stride)).then(|| last.map(parts)));
        Self { inputs, places, stride, ticks, hz, body: body.map(parts), missed_from: None, changes: Vec::new() }
    }

    /// The middle of the character after each tick of the seed's route, in cells and from tick 0.
    pub(crate) fn middles<'a>(recipe: &'a Recipe, seen: &'a Examined) -> impl Iterator<Item = [f64; 2]> + 'a {
        let of_game = recipe.game.as_ref().zip(seen.play.as_ref()).map(|(game, play)| middles_in_game(game, play));
        let of_model =
            recipe.solver().zip(seen.route()).and_then(|(solver, route)| middles_of(solver, &seen.level, route.0));
        of_game.into_iter().flatten().chain(of_model.into_iter().flatten())
    }

    pub(crate) fn start(&self) -> Cell {
        let [x, y] = self.places.first().copied().unwrap_or_default().map(|parts| parts / Self::PARTS_OF_A_CELL);
        Cell::new(x, y)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, view: View) {
        let in_cells = |place: &[i32; 2]| place.map(|parts| parts as f32 / Self::PARTS_OF_A_CELL as f32);
        let places: Vec<_> = self.places.iter().map(in_cells).collect();
        let turn = self.missed_from.map_or(usize::MAX, |tick| (tick / self.stride) as usize).min(places.len() - 1);
        Sign::Route.draw_path(canvas, view, &places[..=turn]);
        Sign::Missed.draw_path(canvas, view, &places[turn..]);
    }
}

fn middles_of<'a>(
    solver: &'a dyn Solver,
    level: &'a Level,
    inputs: &'a Inputs,
) -> Option<impl Iterator<Item = [f64; 2]> + 'a> {
    let Appearance { tile_size, size, .. } = solver.appearance();
    let frames = solver.replay(level, inputs, 0.0).ok()?;
    Some(frames.map(move |frame| [frame.x, frame.y - size[1] / 2.0].map(|pixels| pixels / tile_size)))
}

fn middles_in_game<'a>(game: &'a Game, play: &'a Play) -> impl Iterator<Item = [f64; 2]> + 'a {
    let corner = play.corner.unwrap_or_default();
    play.played
        .run
        .points()
        .map(|point| game.in_cells(point))
        .map(move |[x, y]| [x - f64::from(corner.x), y - f64::from(corner.y)])
}
