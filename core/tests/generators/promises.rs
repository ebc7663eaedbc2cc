//! Each promise check passes sound levels, and catches a level broken on purpose.

use tileproof_core::FindingKind::{self, CaveRoof, Disconnected, FlatEnds, PitWidth, RunUp, StepHeight};
use tileproof_core::promises::check_connected;
use tileproof_core::steps::{KeepLargest, Step};
use tileproof_core::{Cell, Compat, EMPTY, Generator, Level, Scratch, Seed, Shape};

use crate::recipes;

/// Moves a column's ground, in the grid and in the level's own notes.
fn move_ground(level: &mut Level, x: i32, row: i32) {
    level.ground_rows[x as usize] = row;
    (0..30).for_each(|y| level.grid.set(x, y, if (0..=y).contains(&row) { 1 } else { EMPTY }));
}

/// What is found after `damage` to a level that is flat at row 15, with a pit in columns 50 and 51.
fn found_after(damage: impl FnOnce(&mut Level)) -> Vec<(FindingKind, i32)> {
    let mut map = recipes::hills();
    (map.ground_min, map.ground_max, map.pit_chance) = (15, 15, 0.0);
    let (mut level, mut findings) = (map.generate(1).unwrap(), Vec::new());
    (50..52).for_each(|x| move_ground(&mut level, x, -1));
    damage(&mut level);
    map.check_promises(&level, &mut Scratch::default(), &mut findings);
    findings.iter().map(|finding| (finding.kind, finding.at.x)).collect()
}

#[test]
fn a_high_step_is_found() {
    assert_eq!(found_after(|level| move_ground(level, 30, 13)), []);
    assert_eq!(found_after(|level| move_ground(level, 30, 12)), [(StepHeight, 30)]);
    assert_eq!(found_after(|level| level.grid.set(30, 12, 1)), [(StepHeight, 30)]);
}

#[test]
fn a_wide_or_filled_pit_is_found() {
    assert_eq!(found_after(|level| move_ground(level, 52, -1)), [(PitWidth, 50)]);
    assert_eq!(found_after(|level| level.grid.set(51, 29, 1)), [(PitWidth, 51)]);
}

#[test]
fn an_uneven_run_up_or_landing_is_found() {
    assert_eq!(found_after(|level| move_ground(level, 46, 16)), []);
    assert_eq!(found_after(|level| move_ground(level, 47, 16)), [(RunUp, 49)]);
    assert_eq!(found_after(|level| move_ground(level, 52, 14)), [(RunUp, 52)]);
}

#[test]
fn uneven_ends_and_stray_markers_are_found() {
    assert_eq!(found_after(|level| move_ground(level, 1, 16)), [(FlatEnds, 1)]);
    assert_eq!(found_after(|level| move_ground(level, 159, 14)), [(FlatEnds, 159)]);
    assert_eq!(found_after(|level| level.spawn = Some(Cell::new(3, 10))), [(FlatEnds, 3)]);
    assert_eq!(found_after(|level| level.goals.clear()), [(FlatEnds, 156)]);
    assert_eq!(found_after(|level| level.ground_rows.clear()), [(FlatEnds, 0)]);
}

#[test]
fn a_thin_roof_or_a_hole_in_the_floor_is_found() {
    assert_eq!(found_after(|level| level.grid.set(30, 19, EMPTY)), []);
    for y in [15, 18, 29] {
        assert_eq!(found_after(|level| level.grid.set(30, y, EMPTY)), [(CaveRoof, 30)]);
    }
}

#[test]
fn sound_platformers_raise_no_alarm() {
    let (level, scratch, findings) = (&mut Level::default(), &mut Scratch::default(), &mut Vec::new());
    for pipeline in [recipes::slopes(), recipes::loose()] {
        for seed in (0..1000).flat_map(|seed| [Compat::Default, Compat::Njin].map(|compat| Seed::new(seed, compat))) {
            pipeline.generator.generate_into(seed, level, scratch).unwrap();
            pipeline.generator.check_promises(level, scratch, findings);
            assert_eq!(*findings, [], "{seed:?}");
        }
    }
}

#[test]
fn stranded_cells_and_spawns_are_found() {
    let check = |text: &str, walkable: Shape| {
        let mut findings = Vec::new();
        check_connected(&Level::from_text(text).unwrap(), &[walkable.tile()], &mut Scratch::default(), &mut findings);
        findings.pop().map(|finding| (finding.kind, finding.at))
    };
    assert_eq!(check("S#.\n...", Shape::None), None);
    assert_eq!(check("S#.\n..#", Shape::None), Some((Disconnected, Cell::new(2, 0))));
    assert_eq!(check("#S#\n###", Shape::Solid), Some((Disconnected, Cell::new(1, 0))));
    assert_eq!(check("###", Shape::None), Some((Disconnected, Cell::new(0, 0))));
}

#[test]
fn the_flood_agrees_with_keep_largest() {
    let (scratch, mut split) = (&mut Scratch::default(), 0);
    for seed in 0..200 {
        let width = [1, 31, 63, 64, 65, 128, 200][seed as usize % 7];
        let (mut level, mut findings) = (recipes::island(width, 20).generate(seed).unwrap(), Vec::new());
        level.spawn = None;
        let before = level.grid.clone();
        check_connected(&level, &[0, 3], scratch, &mut findings);
        Step::from(KeepLargest::new([0, 3], 2)).apply(&mut level.grid, seed, 0, scratch).unwrap();
        if before.cells().contains(&0) {
            assert_eq!(findings.len(), usize::from(level.grid != before), "seed {seed}");
            split += findings.drain(..).count();
            check_connected(&level, &[0, 3], scratch, &mut findings);
            assert_eq!(findings, [], "seed {seed}");
        }
    }
    assert!(split > 50, "{split}");
}
