//! Mend 1, the default algorithm. `docs/tiling-solver.md` defines it, and every stored seed depends on it.
//!
//! A dead end is nearly always a local matter, though its cause may have been decided long ago. So instead of
//! unwinding everything since, the search reopens a square around it. Only when that square has grown as large
//! as the map does it backtrack in order, which can prove that there is no map.

use super::super::Tiling;
use super::Stop;
use super::layout::Layout;
use super::open_cells::OpenCells;
use super::sets::Set;
use super::wave::{Conflict, Wave};
use crate::Counters;
use crate::make::random::Stream;

/// Dead ends are counted in square districts with this side.
const DISTRICT: usize = 8;

/// A mend reaches this many cells from the dead end, and one more for every two earlier dead ends in its district.
/// Faster growth does worse, since a large mend makes dead ends of its own.
const LEAST_REACH: usize = 3;

/// Ranked orders grow in tendrils, which enclose holes. Under some rules many holes cannot be filled, and more so the
/// larger the map. When mends come thicker than this, the attempt starts over in bands, which keeps its time linear.
const FEW_MENDS: u64 = 16;
const DECISIONS_PER_MEND: u64 = 128;

/// With more tiles than this, or with windows, most of the work of propagation goes into cells that still have many tiles and so
/// rule out little. The first attempt does without them; if it fails, the rest do not.
const MOST_TILES_WITHOUT_CUTOFF: u32 = 64;
const LEAST_CUTOFF: u32 = 16;

/// A search takes any path that fits, most often a stub. So the attempts before this one start afresh instead.
const FIRST_SEARCH_FOR_A_PATH: u32 = 8;

#[derive(Default)]
pub(super) struct Search {
    open_cells: OpenCells,
    dead_ends: Vec<u32>,
    decisions: Vec<Decision>,
    /// How many more decisions this attempt may take back.
    backtracks_left: u64,
}

#[derive(Clone, Copy)]
struct Decision {
    index: usize,
    tile: Set,
    /// How many changes the wave had seen before it.
    mark: usize,
}

impl Search {
    pub(super) fn attempt(
        &mut self,
        wave: &mut Wave,
        tiling: &Tiling,
        attempt: u32,
        stream: &mut Stream,
        counters: &mut Counters,
    ) -> Result<(), Stop> {
        let Layout { choosing: [width, height], periodic, .. } = wave.layout;
        let (cells, tiles) = (tiling.width * tiling.height, tiling.rules.choices().tiles().len() as u32);
        let is_first = attempt == 1;
        let has_patterns = tiling.rules.patterns().is_some();
        if is_first && (tiles > MOST_TILES_WITHOUT_CUTOFF || has_patterns) {
            wave.cutoff = LEAST_CUTOFF.max(tiles / 16);
        }
        self.backtracks_left = tiling.backtracks.map_or(10_000 + 8 * cells as u64, u64::from);
        // Ties in row order would comb a path downwards, and stray further from a sample's frequencies.
        if tiling.connected.is_some() || has_patterns {
            self.open_cells.restart_shuffled(wave, tiling.order, stream);
        } else {
            self.open_cells.restart(wave, tiling.order);
        }
        self.dead_ends.clear();
        self.dead_ends.resize(width.div_ceil(DISTRICT) * height.div_ceil(DISTRICT), 0);
        // Until a decision stands, whatever is ruled out is ruled out of every map, unless it was for the path's room.
        let mut assumed_nothing = tiling.connected.is_none();
        // Bands meet a seam or a fixed edge all at once, so periodic maps and later attempts do without them.
        let mut may_band = is_first && !periodic && tiling.order.is_ranked();
        let (earlier_decisions, mut mends) = (counters.decisions, 0);
        let steering = if tiling.connected.is_some() { attempt - 1 } else { 0 };
        while let Some(decision) = self.decide(wave, steering, stream, counters) {
            // The path could always end at once and leave the map blank, so a decision must leave it half its room.
            if let Err(conflict) = wave.propagate_leaving(wave.path_room().div_ceil(2)) {
                self.spend_backtracks(1, conflict)?;
                wave.undo(0, |_, _, _| ());
                if let Err(conflict) = rule_out(wave, decision, counters) {
                    if assumed_nothing {
                        return Err(Stop::Exhausted(conflict));
                    }
                    wave.undo(0, |_, _, _| ());
                    let at = wave.cell_at(decision.index);
                    let (x, y) = (at.x as usize, at.y as usize);
                    let reach = self.count_dead_end(width, x, y) + tiling.rules.span() - 1;
                    if 2 * reach + 1 >= width.max(height) {
                        if tiling.connected.is_some() && attempt < FIRST_SEARCH_FOR_A_PATH.min(tiling.attempts) {
                            return Err(Stop::Stuck(conflict));
                        }
                        return self.backtrack_in_order(wave, tiling, stream, counters);
                    }
                    let (columns, rows) = (span(x, reach, width, periodic), span(y, reach, height, periodic));
                    self.spend_backtracks(columns.len() * rows.len(), conflict)?;
                    mends += 1;
                    let tolerated = FEW_MENDS + (counters.decisions - earlier_decisions) / DECISIONS_PER_MEND;
                    if may_band && mends > tolerated {
                        may_band = false;
                        wave.restart();
                        self.open_cells.restart(wave, tiling.order);
                        self.open_cells.go_by_bands();
                        continue;
                    }
                    self.mend(wave, rows.flat_map(|y| columns.clone().map(move |x| (x, y))));
                }
            } else {
                assumed_nothing = false;
            }
            self.open_cells.follow(wave, 0);
            wave.commit();
        }
        Ok(())
    }

    /// Gives the next cell a tile, not yet propagated. `None` when the map is finished.
    ///
    /// Under some rules two pieces of a path can seldom be joined. So all but one in 2^`steering` decisions grow the
    /// path where it is, and start no new piece.
    #[inline(always)]
    fn decide(
        &mut self,
        wave: &mut Wave,
        steering: u32,
        stream: &mut Stream,
        counters: &mut Counters,
    ) -> Option<Decision> {
        wave.drop_unused_sets();
        let index = self.open_cells.next(wave)?;
        let is_steered = steering > 0 && stream.word().leading_zeros() < steering;
        let choices = if is_steered { wave.steered(index) } else { wave.get(index) };
        let decision = Decision { index, tile: wave.sets.pick(choices, stream.word()), mark: wave.changes().len() };
        counters.decisions += 1;
        wave.put(index, decision.tile);
        Some(decision)
    }

    fn spend_backtracks(&mut self, decisions: usize, conflict: Conflict) -> Result<(), Stop> {
        self.backtracks_left = self.backtracks_left.checked_sub(decisions as u64).ok_or(Stop::Stuck(conflict))?;
        Ok(())
    }

    /// Returns the reach of the mend that it calls for.
    fn count_dead_end(&mut self, width: usize, x: usize, y: usize) -> usize {
        let count = &mut self.dead_ends[y / DISTRICT * width.div_ceil(DISTRICT) + x / DISTRICT];
        *count += 1;
        LEAST_REACH + (*count as usize - 1) / 2
    }

    fn mend(&mut self, wave: &mut Wave, cells: impl Iterator<Item = (usize, usize)>) {
        for (x, y) in cells {
            let index = wave.index(x, y);
            wave.reopen(index);
            self.open_cells.rewind(index);
        }
        assert!(wave.propagate().is_ok(), "the tiles that the cells held before still fit");
    }

    /// Searches from a blank map, always taking back the latest decision, until a map is found or none is left.
    fn backtrack_in_order(
        &mut self,
        wave: &mut Wave,
        tiling: &Tiling,
        stream: &mut Stream,
        counters: &mut Counters,
    ) -> Result<(), Stop> {
        wave.restart();
        self.open_cells.restart(wave, tiling.order);
        self.decisions.clear();
        while let Some(mut latest) = self.decide(wave, 0, stream, counters) {
            self.decisions.push(latest);
            let mut outcome = wave.propagate();
            while let Err(conflict) = outcome {
                latest = self.decisions.pop().ok_or(Stop::Exhausted(conflict))?;
                self.spend_backtracks(1, conflict)?;
                wave.undo(latest.mark, |wave, index, lost| self.open_cells.undone(wave, index, lost));
                outcome = rule_out(wave, latest, counters);
            }
            self.open_cells.follow(wave, latest.mark);
        }
        Ok(())
    }
}

/// Removes the tile of a decision that has been taken back from its cell.
fn rule_out(wave: &mut Wave, decision: Decision, counters: &mut Counters) -> Result<(), Conflict> {
    counters.backtracks += 1;
    let others = wave.sets.without(wave.get(decision.index), decision.tile);
    wave.put(decision.index, others);
    wave.propagate()
}

/// The columns or rows within `reach` of `centre`, out of `count`.
fn span(centre: usize, reach: usize, count: usize, periodic: bool) -> impl ExactSizeIterator<Item = usize> + Clone {
    let unwrapped = match periodic {
        true if 2 * reach < count => centre + count - reach..centre + count + reach + 1,
        true => 0..count,
        false => centre.saturating_sub(reach)..count.min(centre + reach + 1),
    };
    unwrapped.map(move |line| line % count)
}
