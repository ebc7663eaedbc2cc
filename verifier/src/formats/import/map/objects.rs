//! Decides what each object is, and which cells it covers.

use std::collections::BTreeMap;

use tileproof_core::{Cell, Rect, Shape};

use super::footprint::{ROUNDED, SNAP};
use super::role::Role;
use super::tile::TileRef;
use super::{Collider, Footprint, HIDDEN, Map, Object, Placing};
use crate::formats::import::doors::{Door, is_door_name};
use crate::formats::import::flips::{flipped, turned};
use crate::formats::import::{Area, Extra, Importer, Note, Remarks, is_platform, quoted};
use crate::settings::Meaning;

/// An object, on the grid.
pub(super) struct Stamp {
    pub area: Area,
    pub meaning: Meaning,
    /// For a point that was put down near a border, the cell to use if its own is solid.
    pub fallback: Option<Area>,
    /// In place of `meaning`, if a reference may make it a portal.
    pub door: Option<Door>,
}

/// The meaning, and whether the recipe gave it.
fn meaning_of(object: &Object, role: Role, map: &Map, importer: &Importer) -> Option<(Meaning, bool)> {
    let (labels, tile) = (&object.labels, TileRef::of(object.gid, map));
    let tile = tile.as_ref();
    let with_colliders =
        |own: Option<Meaning>, by_colliders| Meaning::most_telling(own.into_iter().chain(by_colliders));
    let own = || with_colliders(labels.obvious(importer), tile.and_then(|tile| tile.obvious_by_colliders(importer)));
    if let Some(meaning) = labels.find_name(&importer.table.objects) {
        return Some((meaning, true));
    }
    if let Role::Stated(off @ (Meaning::None | Meaning::Ignore)) | Role::Guessed(off @ Meaning::Ignore) = role {
        return Some((off, false));
    }
    let mapped = (tile.and_then(|tile| tile.mapped_by_id(importer)))
        .or_else(|| with_colliders(labels.mapped(importer), tile.and_then(|tile| tile.mapped_by_colliders(importer))));
    if let Some(meaning) = mapped.filter(|_| role != Role::Guessed(Meaning::None)) {
        return Some((meaning, true));
    }
    if let Some(thing @ Meaning::Thing(_)) = own() {
        return Some((thing, false));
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

/// `walker` is its size, if the character is one.
fn stamp(meaning: Meaning, footprint: Footprint, walker: Option<[i32; 2]>) -> Result<Stamp, String> {
    let ([width, height], bottom) = (footprint.size(), footprint.high[1]);
    let is_point = height < SNAP && (width < SNAP || meaning == Meaning::Spawn);
    let plain =
        |[x, y]: [[f64; 2]; 2]| Ok(Stamp { area: Area::within_reach(x, y)?, meaning, fallback: None, door: None });
    if meaning != Meaning::Spawn && !is_point {
        return plain([0, 1].map(|axis| footprint.span(axis)));
    } else if let Some(size) = walker {
        // Seen from above, a point is in its own cell, and the walker's middle is that of its box.
        return plain([0, 1].map(|axis| {
            let margin = if is_point { 0.0 } else { f64::from(size[axis] - 1) / 2.0 };
            let first = (f64::midpoint(footprint.low[axis], footprint.high[axis]) - margin + SNAP).floor();
            [first, first + 1.0]
        }));
    }
    // A point on the ground is in the cell above it. The body starts on the bottom of its cell, so the feet count.
    let x = f64::midpoint(footprint.low[0], footprint.high[0]).floor();
    let y = if is_point { (bottom - SNAP).floor() } else { footprint.span(1)[1] - 1.0 };
    let area = Area::within_reach([x, x + 1.0], [y, y + 1.0])?;
    let step = if bottom - y < 0.5 { -1 } else { 1 };
    let fallback = is_point.then_some(Area { top: area.top + step, bottom: area.bottom + step, ..area });
    Ok(Stamp { area, meaning, fallback, door: None })
}

impl Object {
    fn footprint(&self, placing: &Placing, map: &Map) -> Footprint {
        let extreme = |pick: fn(f64, f64) -> f64| {
            let along = |axis: usize| self.corners.iter().map(|at| at[axis]).fold(f64::NAN, pick);
            [0, 1].map(|axis| (along(axis) + placing.offset[axis]) / map.cell[axis])
        };
        Footprint { low: extreme(f64::min), high: extreme(f64::max) }
    }

    /// Its place is not yet set.
    fn as_door(&self, meaning: Option<Meaning>, subject: &str, importer: &Importer) -> Option<Door> {
        let name = match meaning {
            None if importer.reads_things => self.labels.names.iter().find(|name| is_door_name(name))?,
            Some(Meaning::Thing(index)) => {
                let thing = &importer.rules.definitions()[usize::from(index)];
                (thing.portal || thing.takes.is_some() || thing.needs.is_some()).then_some(&thing.name)?
            }
            _ => return None,
        };
        let (id, refers_to, subject) = (self.id.clone(), self.refers_to.clone(), subject.to_owned());
        Some(Door { name: name.clone(), is_thing: meaning.is_some(), id, refers_to, rect: Rect::default(), subject })
    }

    /// What is left of `meaning` in an object of this outline and size, if anything is.
    fn fitted(&self, meaning: Meaning, at: Footprint, map: &Map, what: &str, notes: &mut Vec<Note>) -> Option<Meaning> {
        let shape = meaning.shape();
        if matches!(shape, Shape::None | Shape::Pickup) {
            return Some(meaning);
        } else if let Some(outline) = self.odd_outline.or((at.low == at.high).then_some("point")) {
            notes.push(Note::left_out(format!("{outline} colliders among {what}")));
            return None;
        } else if shape.ramp_heights().is_some() && at.size().iter().any(|&side| side >= 1.5) {
            notes.push(Note::left_out(format!("ramps larger than a cell among {what}")));
            return None;
        } else if !at.is_on_grid() {
            notes.push(Note::loss(ROUNDED, what));
        }
        let collider = TileRef::of(self.gid, map).and_then(|tile| tile.collider());
        if collider.is_some_and(|it| ![Collider::Like(shape), Collider::Like(Shape::Solid)].contains(&it)) {
            notes.push(Note::loss("taken as full boxes, whatever their collision shape", what));
        }
        let (shape, note) = flipped(shape, turned(self.gid, self.quarter_turns), what);
        notes.extend(note);
        Some(Meaning::of(shape))
    }

    /// Digests cover this, so its form never changes.
    fn as_text(&self, placing: &Placing) -> String {
        // Adding 0 turns -0 into 0.
        let corner = |at: &[f64; 2]| format!("{},{}", at[0] + placing.offset[0] + 0.0, at[1] + placing.offset[1] + 0.0);
        let corners: Vec<_> = self.corners.iter().map(corner).collect();
        let (labels, outline) = (self.labels.to_json(), self.odd_outline.unwrap_or("box"));
        let shown = if self.is_hidden { "hidden" } else { "shown" };
        let (corners, text) =
            (corners.join(" "), self.text.as_ref().map(|text| format!(" {text}")).unwrap_or_default());
        format!("object {labels} on {} tile {} {shown} {outline} {corners}{text}", placing.title(), self.gid)
    }
}

pub(super) fn stamps(map: &Map, importer: &Importer, remarks: &mut Remarks) -> Result<Vec<Stamp>, String> {
    let mut found = Vec::new();
    for (placing, objects) in &map.object_layers {
        let role = Role::of(placing, importer);
        found.extend(objects.iter().map(|object| (placing, object, meaning_of(object, role, map, importer))));
    }
    // Once the recipe names the spawn or the goal, an object that only sounds like one is not.
    let is_named = |marker: &Meaning| found.iter().any(|(.., meaning)| *meaning == Some((*marker, true)));
    let named_markers: Vec<_> = [Meaning::Spawn, Meaning::Goal].into_iter().filter(is_named).collect();
    let (mut stamps, mut readings) = (Vec::new(), BTreeMap::<String, usize>::new());
    for (placing, object, meaning) in found {
        let what = match object.labels.name() {
            "" => format!("objects on {}", placing.subject()),
            name => format!("{} on {}", quoted(name), placing.subject()),
        };
        let (at, mut notes) = (object.footprint(placing, map), Vec::new());
        let door = object.as_door(meaning.map(|(meaning, _)| meaning), &what, importer);
        let meaning = match meaning {
            None if door.is_some() => None,
            None | Some((Meaning::Ignore, _)) => {
                notes.push(Note::left_out(&what));
                None
            }
            Some((marker, false)) if named_markers.contains(&marker) => {
                notes.push(Note::loss(format!("left out, since the recipe names another {}", marker.name()), &what));
                None
            }
            Some((meaning, _)) => object.fitted(meaning, at, map, &what, &mut notes),
        };
        if let Some(meaning) = meaning {
            *readings.entry(format!("{what}: {}", importer.name_of(meaning))).or_default() += 1;
            notes.extend(object.labels.notes_on_members(meaning, importer));
        }
        let counted = meaning.filter(|meaning| meaning.counts());
        if counted.is_some() {
            notes.extend((object.is_hidden || placing.is_hidden).then(|| Note::new(HIDDEN, &what)));
            notes.extend(placing.is_scenery.then(|| Note::loss("counted where it would be without parallax", &what)));
        }
        if matches!(counted, Some(Meaning::Thing(_))) && door.is_none() && !object.refers_to.is_empty() {
            notes.push(Note::loss(
                "its references have no effect; a flag in [things] joins a switch to its wall",
                &what,
            ));
        }
        if counted.is_some() || door.is_some() {
            let stamp = stamp(counted.unwrap_or(Meaning::None), at, importer.places.walker);
            stamps.push(Stamp { door, ..stamp.map_err(|cause| format!("{what}: {cause}"))? });
        }
        if notes.iter().any(|note| note.is_loss) {
            remarks.first_loss.get_or_insert(Cell::new(at.span(0)[0] as i32, at.span(1)[0] as i32));
        }
        notes.into_iter().for_each(|note| remarks.tally(note, 1));
        let name = match counted {
            None => Some(what),
            Some(_) => object.labels.has_properties().then(|| format!("the properties of {what}")),
        };
        remarks.extras.push(Extra { text: object.as_text(placing), name });
    }
    remarks.readings.extend(readings.iter().map(|(reading, count)| format!("{reading} (x{count})")));
    Ok(stamps)
}
