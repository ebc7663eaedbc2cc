//! Gives shapes to a grid of tile ids, from CSV or JSON. The ids stay, so the digest is that of the map that was written.

use std::collections::HashSet;

use tileproof_core::{EMPTY, Grid, Shape, Shapes, Tile};

use super::flips::{FIRST_FLIP_BIT, flipped};
use super::id_map::as_ranges;
use super::{Draft, Importer, Note};
use crate::settings::Meaning;

pub(super) fn interpret(mut draft: Draft, flips: Option<Grid>, importer: &Importer) -> Result<Draft, String> {
    let grid = &draft.level.grid;
    let highest = grid.cells().iter().fold(EMPTY, |highest, &tile| highest.max(tile));
    let mut is_used = vec![false; (i32::from(highest) + 2) as usize];
    for &tile in grid.cells() {
        is_used[(i32::from(tile) + 1) as usize] = true;
    }
    let used: Vec<u32> = (0..).zip(&is_used[1..]).filter(|pair| *pair.1).map(|pair| pair.0).collect();
    // With one kind of cell beside the air, there is nothing to confuse.
    let unmapped = importer.tiles.is_empty() && importer.ids.is_empty();
    let is_binary = unmapped && if is_used[0] { used.len() == 1 } else { used == [0, 1] };

    let (mut shapes, mut unclear) = (Vec::new(), Vec::new());
    for &id in &used {
        let tile = id as Tile;
        let declared = || importer.tiles.iter().find(|entry| entry.0 == tile).map(|entry| entry.1);
        let guessed = || is_binary.then(|| if used.last() == Some(&id) { Meaning::Solid } else { Meaning::None });
        let known = importer.ids.get(id, None).or_else(declared).or_else(|| importer.ids.rest(None));
        let Some(meaning) = known.or_else(guessed) else {
            unclear.push(id);
            continue;
        };
        shapes.push((tile, meaning.shape()));
        draft.remarks.readings.push(format!("id {id}: {}", importer.name_of(meaning)));
        let cells = grid.cells().iter().enumerate().filter(|cell| *cell.1 == tile).map(|cell| grid.cell_at(cell.0));
        match meaning {
            Meaning::Spawn => draft.spawns.extend(cells),
            Meaning::Goal => draft.level.goals.extend(cells),
            Meaning::Thing(_) => {
                // What `generate` writes has a thing both as a tile and in its list.
                let listed = draft.level.things.iter().filter(|thing| thing.name == importer.name_of(meaning));
                let listed: HashSet<_> = listed.map(|thing| thing.rect).collect();
                let unlisted = cells.filter(|&cell| !listed.contains(&cell.into()));
                draft.level.things.extend(unlisted.map(|cell| importer.thing(meaning, cell)));
            }
            Meaning::Ignore => {
                draft.remarks.first_loss = draft.remarks.first_loss.or(cells.clone().next());
                draft.remarks.tally(Note::left_out(format!("id {id}")), cells.count());
            }
            _ => {}
        }
    }
    if importer.needs_shapes() && !unclear.is_empty() {
        let fix = "give them shapes in the recipe's [tiles] or [import.ids], as in \"1..=3\" = \"solid\"";
        return Err(format!("nothing says what these tile ids are: {}; {fix} ({EMPTY} is air)", as_ranges(&unclear)));
    }
    if importer.needs_shapes() && is_binary {
        draft.remarks.note(format!("the recipe gives no shapes, so id {} is taken as solid", used[used.len() - 1]));
    }
    if let Some(flips) = flips {
        let spare_ids = (0..=Tile::MAX).rev().filter(|&id| is_used.get(id as usize + 1) != Some(&true));
        let stand_ins: Vec<_> = spare_ids.zip(Shape::all()).collect();
        flip(&mut draft, &flips, &Shapes::new(shapes.clone()), &stand_ins)?;
        shapes.extend(stand_ins);
    }
    draft.level.shapes = Shapes::new(shapes);
    Ok(draft)
}

/// An id has one shape, so a cell that its flips give another gets the stand-in for that.
fn flip(draft: &mut Draft, flips: &Grid, shapes: &Shapes, stand_ins: &[(Tile, Shape)]) -> Result<(), String> {
    for (index, &bits) in flips.cells().iter().enumerate().filter(|(_, bits)| **bits != EMPTY) {
        let cell = &mut draft.level.grid.cells_mut()[index];
        let (shape, note) = flipped(shapes.of(*cell), (bits as u32) << FIRST_FLIP_BIT, &format!("id {cell}"));
        if shape != shapes.of(*cell) {
            *cell = stand_ins.iter().find(|it| it.1 == shape).ok_or("it leaves no id free for its flipped ramps")?.0;
        }
        if let Some(note) = note {
            draft.remarks.first_loss.get_or_insert(flips.cell_at(index));
            draft.remarks.tally(note, 1);
        }
    }
    Ok(())
}
