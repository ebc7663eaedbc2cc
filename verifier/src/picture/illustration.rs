//! One seed as a page shows it. Result files store it, so that `merge` needs neither the recipe nor the level.

use serde::{Deserialize, Serialize};

use super::{Area, Evidence, Flat, Route, Sign, View};
use crate::examined::{Examined, SeedRecord};
use crate::recipe::Recipe;

const SCALE: usize = 8;
const MAX_PIXELS: usize = 1 << 19;
/// Of a larger level, only a part with this many cells is shown.
const MAX_CELLS: u32 = 1 << 18;
const CLOSE_UP: [u32; 2] = [36, 12];
const CLOSE_UP_SCALE: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Illustration {
    pub(crate) record: SeedRecord,
    /// The level's columns and rows.
    pub(crate) size: [u32; 2],
    pub(crate) overview: Picture,
    /// Of the place that matters most, if the record names one.
    pub(crate) close_up: Option<Picture>,
    /// Those that the pictures use.
    pub(crate) signs: Vec<Sign>,
    pub(crate) route: Option<Route>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub(crate) area: Area,
    pub(crate) png: Vec<u8>,
}

impl Illustration {
    /// The seed must have given a level.
    pub(crate) fn of(recipe: &Recipe, seen: &Examined) -> Self {
        let (level, record, evidence) = (&seen.level, SeedRecord::of(seen), Evidence::of(recipe, seen));
        let (flat, whole) = (Flat::new(recipe, level), Area::of(&level.grid));
        let picture = |view: View| Picture { area: view.area, png: evidence.draw(&flat, view).png() };
        let middle = evidence.focus().or(level.spawn).unwrap_or_default();
        let rows = whole.size[1].min((MAX_CELLS / whole.size[0]).max(MAX_CELLS.isqrt()));
        let shown = whole.around(middle, [MAX_CELLS / rows, rows]);
        let is_small = whole.around(middle, CLOSE_UP) == whole;
        let close_up = evidence.focus().filter(|_| !is_small).map(|focus| whole.around(focus, CLOSE_UP));
        Self {
            record,
            size: whole.size,
            overview: picture(View::within(shown, if is_small { CLOSE_UP_SCALE } else { SCALE }, MAX_PIXELS)),
            close_up: close_up.map(|area| picture(View { area, scale: CLOSE_UP_SCALE })),
            signs: evidence.signs(level),
            route: evidence.route,
        }
    }
}
