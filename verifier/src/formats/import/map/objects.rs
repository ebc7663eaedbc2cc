//! Decides what each object is, and which cells it covers.

use std::collections::BTreeMap;

use tileproof_core::Shape;

use super::labels::Role;
use super::tiles::{TileRef, flipped};
use super::{Collider, Map, Object, locate};
use crate::formats::import::{Area, Importer, Remarks, is_platform, quoted};
use crate::settings::Meaning;

/// How far from a cell's border, in cells, an edge still counts as lying on it.
const SNAP: f64 = 0.01;

/// An object, on the grid.
pub(super) struct Stamp {
    pub area: Area,
    pub meaning: Meaning,
    /// For a point that was put down near a border, the cell to use if its own is solid.
    pub fallback: Option<Area>,
}

fn shown_tile<'m>(object: &Object, map: &'m Map) -> Option<TileRef<'m>> {
    let (index, id) = locate(&map.tilesets, object.gid).filter(|_| object.gid != 0)?;
    Some(TileRef::new(&map.tilesets[index], id))
}

/// The meaning, and whether the recipe gave it.
fn meaning_of(object: &Object, role: Role, map: &Map, importer: &Importer) -> Option<(Meaning, bool)> {
    let labels = &object.labels;
    let by_id = || shown_tile(object, map)?.mapped_by_id(importer);
    let own = || labels.obvious(importer);
    if let Some(meaning) = labels.find_name(&importer.table.objects) {
        return Some((meaning, true));
    }
    if let Role::Stated(off @ (Meaning::None | Meaning::Ignore)) | Role::Guessed(off @ Meaning::Ignore) = role {
        return Some((off, false));
    }
    let mapped = by_id().or_else(|| labels.mapped(importer));
    if let Some(meaning) = mapped.filter(|_| role != Role::Guessed(Meaning::None)) {
        return Some((meaning, true));
    }
    let is_marker = |meaning: &Meaning| matches!(meaning, Meaning::Spawn | Meaning::Goal);
    let meaning = match role {
        Role::Stated(Meaning::Solid) => own().filter(|&own| own != Meaning::None).unwrap_or(Meaning::Solid),
        Role::Stated(Meaning::ByTile) => own()?,
        Role::Stated(meaning) => return Some((meaning, true)),
        Role::Guessed(Meaning::None) => own().filter(is_marker)?,
        // On a layer called `Spawns`, a `Goblin` is not the player, and on `Collisions` a `Door` is not a wall.
        Role::Guessed(Meaning::Solid) if !labels.names.is_empty() => own()?,
        Role::Guessed(meaning) if labels.names.is_empty() || !is_marker(&meaning) => {
            own().filter(|&own| own != Meaning::Solid).unwrap_or(meaning)
        }
        // Among other entities, a `Platform` or a `Block` is usually one that moves.
        _ if labels.names.iter().any(|name| is_platform(name) || name.eq_ignore_ascii_case("block")) => return None,
        _ => own()?,
    };
    Some((meaning, false))
}

/// The cells along one axis whose middles lie from `low` to `high`, or else the one under their middle.
fn span(low: f64, high: f64) -> [f64; 2] {
    let (first, end, middle) = (low.round(), high.round(), f64::midpoint(low, high).floor());
    if first < end { [first, end] } else { [middle, middle + 1.0] }
}

fn stamp(meaning: Meaning, [left, top]: [f64; 2], [right, bottom]: [f64; 2]) -> Result<Stamp, String> {
    let is_point = bottom - top < SNAP && (right - left < SNAP || meaning == Meaning::Spawn);
    if meaning != Meaning::Spawn && !is_point {
        return Ok(Stamp { area: Area::within_reach(span(left, right), span(top, bottom))?, meaning, fallback: None });
    }
    // A point on the ground is in the cell above it. The body starts on the bottom of its cell, so the feet count.
    let x = f64::midpoint(left, right).floor();
    let y = if is_point { (bottom - SNAP).floor() } else { span(top, bottom)[1] - 1.0 };
    let area = Area::within_reach([x, x + 1.0], [y, y + 1.0])?;
    let step = if bottom - y < 0.5 { -1 } else { 1 };
    let fallback = is_point.then_some(Area { top: area.top + step, bottom: area.bottom + step, ..area });
    Ok(Stamp { area, meaning, fallback })
}

pub(super) fn stamps(map: &Map, importer: &Importer, remarks: &mut Remarks) -> Result<Vec<Stamp>, String> {
    let (mut stamps, mut readings) = (Vec::new(), BTreeMap::<String, usize>::new());
    for (placing, objects) in &map.object_layers {
        let (role, title) = (Role::of(placing, importer), quoted(&placing.title()));
        for object in objects {
            let what = match object.labels.name() {
                "" => format!("objects on layer {title}"),
                name => format!("{} on layer {title}", quoted(name)),
            };
            let Some((mut meaning, is_mapped)) =
                meaning_of(object, role, map, importer).filter(|m| m.0 != Meaning::Ignore)
            else {
                remarks.tally(format!("left out: {what}"), 1);
                continue;
            };
            let in_cells = |point: [f64; 2]| [0, 1].map(|axis| (point[axis] + placing.offset[axis]) / map.cell[axis]);
            let (low, high) = (in_cells(object.low), in_cells(object.high));
            if !matches!(meaning.shape(), Shape::None | Shape::Pickup) {
                let is_on_grid = low.iter().chain(&high).all(|edge| (edge - edge.round()).abs() < SNAP);
                if let Some(outline) = object.odd_outline.or((low == high).then_some("point")) {
                    remarks.tally(format!("left out: {outline} colliders, {what}"), 1);
                    continue;
                } else if meaning.shape().ramp_heights().is_some() && (0..2).any(|axis| high[axis] - low[axis] >= 1.5) {
                    remarks.tally(format!("left out: ramps larger than a cell, {what}"), 1);
                    continue;
                } else if !is_on_grid {
                    remarks.tally(format!("rounded to whole cells: {what}"), 1);
                }
                let collider = shown_tile(object, map).and_then(|tile| tile.collider());
                if collider.is_some_and(|collider| collider != Collider::Like(meaning.shape())) {
                    remarks.tally(format!("taken as full boxes, whatever their collision shape: {what}"), 1);
                }
                meaning = flipped(meaning.shape(), object.gid).map_or(Meaning::Solid, Meaning::of);
            }
            *readings.entry(format!("{what}: {}", meaning.name())).or_default() += 1;
            if meaning != Meaning::None {
                stamps.push((stamp(meaning, low, high).map_err(|cause| format!("{what}: {cause}"))?, is_mapped, what));
            }
        }
    }
    remarks.readings.extend(readings.iter().map(|(reading, count)| format!("{reading} (x{count})")));
    // Once the recipe names the spawn or the goal, an object that only sounds like one is not.
    for marker in [Meaning::Spawn, Meaning::Goal] {
        if stamps.iter().any(|(stamp, is_mapped, _)| stamp.meaning == marker && *is_mapped) {
            for (.., what) in stamps.extract_if(.., |(stamp, is_mapped, _)| stamp.meaning == marker && !*is_mapped) {
                remarks.tally(format!("left out, since the recipe names another {}: {what}", marker.name()), 1);
            }
        }
    }
    Ok(stamps.into_iter().map(|(stamp, ..)| stamp).collect())
}
