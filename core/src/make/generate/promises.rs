//! What the platformer generator promises, checked with none of its code. The level's `ground_rows` are only a claim:
//! the grid is first held to it cell by cell, so what is then checked on the rows is true of the grid.

use crate::FindingKind::{CaveRoof, FlatEnds, PitWidth, RunUp, StepHeight};
use crate::make::generate::Platformer;
use crate::simd::{self, inlined};
use crate::{Cell, EMPTY, Finding, FindingKind, Grid, Level, Scratch};

/// Level columns before a pit.
const RUN_UP: usize = 3;

/// For each column, the rows that must be filled. Everything above them must be sky.
#[derive(Default)]
struct Roofs {
    tops: Vec<i16>,
    ends: Vec<i16>,
}

/// Reports the first place where each kind of promise is broken.
struct Report<'a> {
    findings: &'a mut Vec<Finding>,
    earlier: usize,
}

impl Report<'_> {
    #[cold]
    fn add(&mut self, kind: FindingKind, x: usize, y: i32, message: std::fmt::Arguments<'_>) {
        if self.findings[self.earlier..].iter().all(|finding| finding.kind != kind) {
            self.findings.push(Finding::proved(kind, Cell::new(x as i32, y), message.to_string()));
        }
    }
}

pub(super) fn check_platformer(map: &Platformer, level: &Level, scratch: &mut Scratch, findings: &mut Vec<Finding>) {
    let report = &mut Report { earlier: findings.len(), findings };
    let (grid, ground) = (&level.grid, &level.ground_rows[..]);
    let rows = -1..grid.height() as i32;
    if ground.len() != grid.width()
        || ground.len() <= map.safe_columns
        || !ground.iter().fold(true, |all, row| all & rows.contains(row))
    {
        return report.add(
            FlatEnds,
            0,
            0,
            format_args!("the level does not give a ground row for each of its columns"),
        );
    }
    scratch.with(|roofs: &mut Roofs, _| {
        simd::vectorize(inlined!(|| check_grid(map, grid, ground, roofs, report)));
    });
    check_outline(map, ground, report);
    check_ends(map, level, report);
}

#[inline(always)]
fn check_grid(map: &Platformer, grid: &Grid, ground: &[i32], roofs: &mut Roofs, report: &mut Report<'_>) {
    let Roofs { tops, ends } = roofs;
    let height = grid.height() as i16;
    let thickness = if map.caves > 0.0 { map.cave_margin.min(grid.height()) as i16 } else { height };
    tops.clear();
    tops.extend(ground.iter().map(|&row| if row < 0 { height } else { row as i16 }));
    ends.clear();
    ends.extend(tops.iter().map(|top| top + thickness));
    let platform = map.platform_tile.unwrap_or(EMPTY);
    for (y, row) in (0..height).zip(grid.rows()) {
        let bottom = -i16::from(y == height - 1);
        // Not 0 at a wrong cell. Signs spread into masks run in vectors, where comparisons come out as branches.
        let fault = |((&tile, &top), &end): ((&i16, &i16), &i16)| {
            let (sky, roof, empty) = ((y - top) >> 15, (y - end) >> 15 | bottom, tile >> 15);
            (tile ^ platform) & sky & !empty | !sky & roof & empty
        };
        let columns = || row.iter().zip(&*tops).zip(&*ends);
        let mut faults = 0;
        for column in columns() {
            faults |= fault(column);
        }
        if faults == 0 {
            continue;
        }
        for (x, _) in columns().enumerate().filter(|&(_, column)| fault(column) != 0) {
            let (y, top) = (i32::from(y), ground[x]);
            if top < 0 {
                report.add(PitWidth, x, y, format_args!("a pit is not empty to the bottom"));
            } else if y < top {
                report.add(StepHeight, x, y, format_args!("a tile stands {} above the ground of its column", top - y));
            } else {
                report.add(
                    CaveRoof,
                    x,
                    y,
                    format_args!("the ground has a hole {} rows under its surface, where it must be whole", y - top),
                );
            }
        }
    }
}

fn check_outline(map: &Platformer, ground: &[i32], report: &mut Report<'_>) {
    for x in 1..ground.len() {
        let (before, row) = (ground[x - 1], ground[x]);
        let step = before.abs_diff(row) as usize;
        if before >= 0 && row < 0 {
            check_pit(map, ground, x, report);
        } else if before >= 0 && step > map.max_step {
            report.add(
                StepHeight,
                x,
                row,
                format_args!("the ground steps by {step} rows, and `max_step` is {}", map.max_step),
            );
        }
    }
}

fn check_pit(map: &Platformer, ground: &[i32], start: usize, report: &mut Report<'_>) {
    let (edge, pit_min, pit_max) = (ground[start - 1], map.pit_min, map.pit_max);
    let width = ground[start..].iter().take_while(|&&row| row < 0).count();
    if width < pit_min || width > pit_max {
        report.add(PitWidth, start, edge, format_args!("a pit is {width} wide, and should be {pit_min} to {pit_max}"));
    }
    if ground[start.saturating_sub(RUN_UP)..start].iter().any(|&row| row != edge) {
        report.add(RunUp, start - 1, edge, format_args!("the {RUN_UP} columns before a pit are not level ground"));
    }
    if let Some(&landing) = ground.get(start + width).filter(|&&landing| landing != edge) {
        report.add(
            RunUp,
            start + width,
            landing,
            format_args!("a pit starts from row {edge} and ends at row {landing}"),
        );
    }
}

fn check_ends(map: &Platformer, level: &Level, report: &mut Report<'_>) {
    let (ground, safe) = (&level.ground_rows, map.safe_columns);
    let last = ground.len() - 1;
    let ends = [("spawn", level.spawn.as_slice(), 0, safe / 2), ("goal", &level.goals, last - safe, last - safe / 2)];
    for (name, markers, first, column) in ends {
        let row = ground[column];
        if let Some(x) = (first..=first + safe).find(|&x| ground[x] != row || row < 0) {
            report.add(FlatEnds, x, row.max(0), format_args!("the safe columns around the {name} are not flat ground"));
        }
        if markers != [Cell::new(column as i32, row - 1)] {
            report.add(FlatEnds, column, (row - 1).max(0), format_args!("the {name} is not here, on the safe ground"));
        }
    }
}
