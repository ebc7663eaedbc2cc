//! One seed as a page shows it. Result files store it, so that `merge` needs neither the recipe nor the level.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tileproof_core::Cell;
use tileproof_core::body::Inputs;
use tileproof_core::internal::Gather;

use super::{Area, Evidence, Flat, Mosaic, Route, Sign, View};
use crate::examined::{Examined, FindingRecord, SeedRecord};
use crate::recipe::Recipe;

const SCALE: usize = 8;
const MAX_PIXELS: usize = 1 << 19;
/// Of a larger level, the overview has only a part with this many cells.
const MAX_CELLS: u32 = MAX_PIXELS as u32;
const CLOSE_UP_SCALE: usize = 24;
/// A level that fits a close-up needs no other picture.
const SMALL_LEVEL_SCALE: usize = 32;
const FINDINGS_OF_A_KIND: usize = 5;
/// A long straight stretch of a route is looked at from this many cells apart.
const LOOKOUT_SPACING: u32 = 8;

/// Its pictures have no route and no ring, which the page draws to suit the card. Those of an older file have both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Illustration {
    pub(crate) record: SeedRecord,
    /// The level's columns and rows.
    pub(crate) size: [u32; 2],
    pub(crate) overview: Picture,
    /// Of the place that matters most, if the record names one. It needs no script.
    pub(crate) close_up: Option<Picture>,
    /// Those that the pictures use.
    pub(crate) signs: Vec<Sign>,
    pub(crate) route: Option<Route>,
    /// For a close-up of any other place, unless the overview is as good.
    #[serde(default)]
    pub(crate) mosaic: Option<Mosaic>,
    /// What the witnesses of findings do, by the finding's place in the record.
    #[serde(default)]
    pub(crate) ways: BTreeMap<u64, Route>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub(crate) area: Area,
    pub(crate) png: Vec<u8>,
}

impl Illustration {
    /// Columns and rows.
    pub(crate) const CLOSE_UP: [u32; 2] = [36, 12];

    /// The seed must have given a level.
    pub(crate) fn of(recipe: &Recipe, seen: &Examined) -> Self {
        let (level, record, mut evidence) = (&seen.level, SeedRecord::of(seen), Evidence::of(recipe, seen));
        let way = |(index, finding): (usize, &FindingRecord)| {
            let witness = finding.witness.as_ref().filter(|_| record.tick_of(finding).is_none())?;
            Some((index as u64, Route::way(recipe, seen, witness)?))
        };
        let ways: BTreeMap<_, _> = record.findings_shown().filter_map(way).gather();
        let mut signs = evidence.signs(level);
        signs.extend((!ways.is_empty() && evidence.route.is_none()).then_some(Sign::Route));
        let route = evidence.route.take();

        let (flat, whole) = (Flat::new(recipe, level), Area::of(&level.grid));
        let picture = |view: View| Picture { area: view.area, png: evidence.draw_unringed(&flat, view).png() };
        let middle = evidence.focus().or(level.spawn).unwrap_or_default();
        let rows = whole.size[1].min((MAX_CELLS / whole.size[0]).max(MAX_CELLS.isqrt()));
        let shown = whole.around(middle, [MAX_CELLS / rows, rows]);
        let is_small = whole.around(middle, Self::CLOSE_UP) == whole;
        let close_up = evidence.focus().filter(|_| !is_small).map(|focus| whole.around(focus, Self::CLOSE_UP));
        let found_at = record.findings_shown().map(|(_, finding)| Cell::new(finding.at[0], finding.at[1]));
        let places = [middle].into_iter().chain(found_at).chain(route.iter().chain(ways.values()).flat_map(lookouts));
        Self {
            size: whole.size,
            overview: picture(View::within(shown, if is_small { SMALL_LEVEL_SCALE } else { SCALE }, MAX_PIXELS)),
            close_up: close_up.map(|area| picture(View { area, scale: CLOSE_UP_SCALE })),
            mosaic: (!is_small).then(|| Mosaic::new(level, (&flat, &evidence), places, shown)),
            record,
            signs,
            route,
            ways,
        }
    }
}

/// Cells from which all of a route is in sight. Its end comes first, as that matters most.
fn lookouts(route: &Route) -> impl Iterator<Item = Cell> {
    route.places.array_windows().rev().flat_map(|pair| {
        let [from, to] = pair.map(Route::cell_of);
        let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).min(tileproof_core::MAX_SIDE as u32);
        let steps = i64::from(length / LOOKOUT_SPACING + 1);
        (0..=steps).map(move |step| {
            let between = |from: i32, to: i32| from + (i64::from(to - from) * step / steps) as i32;
            Cell::new(between(from.x, to.x), between(from.y, to.y))
        })
    })
}

impl SeedRecord {
    /// The first few findings of each kind, with their places among all.
    pub(crate) fn findings_shown(&self) -> impl Iterator<Item = (usize, &FindingRecord)> {
        let mut counts = BTreeMap::new();
        self.findings.iter().enumerate().filter(move |(_, finding)| {
            *counts.entry(&finding.kind).and_modify(|count| *count += 1).or_insert(1) <= FINDINGS_OF_A_KIND
        })
    }

    /// If the way to a finding is the start of the seed's own witness, the tick at which it gets there.
    pub(crate) fn tick_of(&self, finding: &FindingRecord) -> Option<u64> {
        let [way, witness] = [&finding.witness, &self.witness].map(|text| text.as_ref()?.parse::<Inputs>().ok());
        let (way, witness) = way.zip(witness)?;
        witness.keys().take(way.ticks() as usize).eq(way.keys()).then(|| way.ticks())
    }
}
