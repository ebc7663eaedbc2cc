//! Where the body goes when some inputs are played.

use serde::{Deserialize, Serialize};
use tileproof_core::body::Frame;
use tileproof_core::internal::Appearance;
use tileproof_core::{Cell, Rect};

use super::{Canvas, Sign, View};
use crate::examined::Examined;
use crate::recipe::Recipe;

/// A longer route is thinned to about this many places.
const MAX_PLACES: u64 = 4096;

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
        let (solver, (inputs, missed_from)) = (recipe.solver()?, seen.route()?);
        let Appearance { hz, tile_size, size, .. } = solver.appearance();
        let parts = |pixels: f64| (pixels / tile_size * f64::from(Self::PARTS_OF_A_CELL)).round() as i32;
        let place = |frame: Frame| [frame.x, frame.y - size[1] / 2.0].map(parts);
        let (stride, mut places) = (inputs.ticks().div_ceil(MAX_PLACES).max(1), Vec::new());
        let keep = |frame: &Frame| places.extend(frame.tick.is_multiple_of(stride).then(|| place(*frame)));
        let last = solver.replay(&seen.level, inputs, 0.0).ok()?.inspect(keep).last()?;
        places.extend((!last.tick.is_multiple_of(stride)).then(|| place(last)));
        let (inputs, body) = (inputs.to_string(), size.map(parts));
        let changes = seen.story.changes.iter().map(|change| {
            let Rect { x, y, width, height } = seen.level.things[change.thing].rect;
            (change.tick, [x, y, width, height], change.is_there)
        });
        Some(Self { inputs, places, stride, ticks: last.tick, hz, body, missed_from, changes: changes.collect() })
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
