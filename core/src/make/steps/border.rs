use super::Border;
use crate::make::bits::{Bits, Edges};
use crate::{Grid, Scratch, Side};

#[derive(Default)]
struct Work {
    edges: Edges,
    touching: Bits,
    /// The cells that may still join a ring.
    free: Bits,
    first_ring: Bits,
    ring: Vec<u32>,
    next_ring: Vec<u32>,
}

pub(super) fn border(step: &Border, grid: &mut Grid, scratch: &mut Scratch) {
    let sides = Side::ALL.into_iter().filter(|side| step.sides.contains(side));
    scratch.with(|Work { edges, touching, free, first_ring, ring, next_ring }, _| {
        touching.mark(grid, &[step.touching]);
        free.mark(grid, &[step.tile]);
        edges.fit(free);
        first_ring.clear(grid.width(), grid.cells().len());
        for side in sides.clone() {
            let touches = edges.beside(touching, side);
            for (index, (ring, free)) in first_ring.words_mut().iter_mut().zip(free.words_mut()).enumerate() {
                *ring |= *free & touches(index);
                *free &= !*ring;
            }
        }
        first_ring.paint(grid.cells_mut(), step.replace);
        if step.distance == 1 {
            return;
        }
        // Later rings go cell by cell, so that their cost is their size and not the map's.
        for cells in [&mut *ring, next_ring] {
            cells.clear();
            cells.reserve(grid.cells().len().min(1 << 16));
        }
        first_ring.for_each(|cell| ring.push(cell as u32));
        for _ in 1..step.distance {
            for (dx, dy) in sides.clone().map(Side::offset) {
                for &cell in &*ring {
                    let (x, y) = (cell % grid.width() as u32, cell / grid.width() as u32);
                    if let Some(next) = grid.index(x as i32 - dx, y as i32 - dy).filter(|&next| free.contains(next)) {
                        free.remove(next);
                        grid.cells_mut()[next] = step.replace;
                        next_ring.push(next as u32);
                    }
                }
            }
            if next_ring.is_empty() {
                break;
            }
            std::mem::swap(ring, next_ring);
            next_ring.clear();
        }
    });
}
