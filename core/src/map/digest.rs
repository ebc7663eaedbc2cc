//! A level's digest. Locks store it, so the encoding never changes; `docs/formats.md` spells it out.

use std::fmt;

use crate::{Cell, Grid, Level, Rect, Scratch, Thing, simd};

const ENCODING_TAG: &[u8; 4] = b"TPL1";

/// 256 bits of BLAKE3. It prints as 64 hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(pub [u8; 32]);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&blake3::Hash::from_bytes(self.0).to_hex())
    }
}

#[derive(Default)]
struct Encoding {
    bytes: Vec<u8>,
    goals: Vec<Cell>,
}

impl Level {
    /// The digest of the size, spawn, goals, grid, layers and things. Shapes, rooms and layer names are not part of it.
    pub fn digest(&self, scratch: &mut Scratch) -> Digest {
        scratch.with(|encoding: &mut Encoding, _| {
            encoding.write(self);
            // One call, so that BLAKE3 hashes the chunks side by side.
            Digest(blake3::hash(&encoding.bytes).into())
        })
    }
}

impl Encoding {
    fn write(&mut self, level: &Level) {
        let Self { bytes, goals } = self;
        let Level { grid, layers, spawn, goals: listed, things, rooms: _, shapes: _, heights: _, ground_rows: _ } =
            level;
        goals.clone_from(listed);
        goals.sort_unstable_by_key(|goal| (goal.y, goal.x));
        goals.dedup();
        bytes.clear();
        bytes.extend(ENCODING_TAG);
        for count in [grid.width(), grid.height(), layers.len(), spawn.iter().len(), goals.len()] {
            bytes.extend((count as u32).to_le_bytes());
        }
        for marker in spawn.iter().chain(&*goals) {
            bytes.extend(marker.x.to_le_bytes());
            bytes.extend(marker.y.to_le_bytes());
        }
        write_plane(bytes, grid);
        for layer in layers {
            write_plane(bytes, &layer.cells);
        }
        if !things.is_empty() {
            write_things(bytes, things);
        }
    }
}

fn write_things(bytes: &mut Vec<u8>, things: &[Thing]) {
    let mut sorted: Vec<_> = things.iter().collect();
    sorted.sort_unstable_by_key(|thing| thing.order());
    bytes.extend((things.len() as u32).to_le_bytes());
    for Thing { name, rect, leads_to } in sorted {
        for Rect { x, y, width, height } in [*rect, leads_to.unwrap_or_default()] {
            bytes.extend([x, y, width, height].map(i32::to_le_bytes).as_flattened());
        }
        bytes.extend((name.len() as u32).to_le_bytes());
        bytes.extend(name.as_bytes());
    }
}

/// The bytes in a cell, then each tile + 1 in the fewest bytes that hold them all.
fn write_plane(bytes: &mut Vec<u8>, plane: &Grid) {
    let codes = plane.cells().iter().map(|tile| tile.wrapping_add(1) as u16);
    simd::vectorize(simd::inlined!(|| {
        let start = bytes.len();
        bytes.resize(start + 1 + codes.len(), 1);
        // Narrow planes are the rule, so write one while finding out.
        let mut all = 0;
        for (byte, code) in bytes[start + 1..].iter_mut().zip(codes.clone()) {
            *byte = code as u8;
            all |= code;
        }
        if all > 0xff {
            bytes.resize(start + 1 + 2 * codes.len(), 0);
            bytes[start] = 2;
            for (pair, code) in bytes[start + 1..].as_chunks_mut().0.iter_mut().zip(codes) {
                *pair = code.to_le_bytes();
            }
        }
    }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layer;

    #[test]
    fn the_encoding_is_the_documented_one() {
        let mut level = Level::from_text("SG\n#-").unwrap();
        let mut wide = Grid::new(2, 2, 254).unwrap();
        level.layers.push(Layer::new("narrow", wide.clone()));
        wide.set(1, 0, 255);
        level.layers.push(Layer::new("wide", wide));
        let header = [2_u32, 2, 2, 1, 1, 0, 0, 1, 0].map(u32::to_le_bytes).concat();
        let planes = [1, 0, 0, 1, 2, 1, 255, 255, 255, 255, 2, 255, 0, 0, 1, 255, 0, 255, 0];
        let expected = blake3::hash(&[b"TPL1", &header[..], &planes].concat());
        assert_eq!(level.digest(&mut Scratch::default()).to_string(), expected.to_string());
    }

    #[test]
    fn things_follow_the_planes_in_row_order() {
        let mut level = Level::from_text("..\n..").unwrap();
        level.things = vec![Thing::new("door", Cell::new(0, 1)), Thing::new("é", Cell::new(1, 0))];
        level.things[0].leads_to = Some(Rect { x: 1, y: 0, width: 1, height: 2 });
        level.rooms.push(crate::Room::new("unhashed", Cell::new(0, 0).into()));
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let (first, second) = (words(&[2, 1, 0, 1, 1, 0, 0, 0, 0, 2]), words(&[0, 1, 1, 1, 1, 0, 1, 2, 4]));
        let map = [&b"TPL1"[..], &words(&[2, 2, 0, 0, 0]), &[1, 0, 0, 0, 0]].concat();
        let expected = blake3::hash(&[&map, &first, "é".as_bytes(), &second, b"door"].concat());
        assert_eq!(level.digest(&mut Scratch::default()).to_string(), expected.to_string());
    }

    #[test]
    fn goals_are_a_set() {
        let level = Level::from_text("SG\nG#").unwrap();
        let mut shuffled = level.clone();
        shuffled.goals.insert(0, level.goals[1]);
        let scratch = &mut Scratch::default();
        assert_eq!(level.digest(scratch), shuffled.digest(scratch));
    }
}
