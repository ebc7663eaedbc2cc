//! The checks on the levels of `platformer.toml`.

use tileproof_core::audit::Audit;
use tileproof_core::body::Body;
use tileproof_core::prove::Prover;
use tileproof_core::{Finding, FindingKind, Level, Pipeline, Scratch, Seed, Shape};

use crate::{audit_for, findings, recipes};

fn levels(platform_height: usize) -> impl Iterator<Item = Level> {
    let mut map = recipes::hills();
    map.platform_height = platform_height;
    let mut pipeline = Pipeline::new(map);
    pipeline.shapes = recipes::platformer(160).shapes;
    (1..=12).map(move |seed| pipeline.generate(Seed::njin(seed)).unwrap())
}

/// How many planks there are, and the findings about them.
fn planks(platform_height: usize) -> (usize, Vec<Finding>) {
    let (mut planks, mut found) = (0, Vec::new());
    for level in levels(platform_height) {
        let is_plank = |tile: &i16| level.shapes.of(*tile) == Shape::OneWay;
        planks += level.grid.rows().flat_map(|row| row.chunk_by(i16::eq)).filter(|run| is_plank(&run[0])).count();
        found.extend(findings(&audit_for(FindingKind::UnreachablePlatform), &Body::default(), &level));
    }
    (planks, found)
}

#[test]
fn planks_three_tiles_up_are_often_out_of_reach() {
    let (planks, found) = planks(3);
    assert!((planks / 4..planks * 3 / 4).contains(&found.len()), "{} of {planks}", found.len());
    let proved = found.iter().filter(|finding| finding.proved).count();
    assert!(proved * 10 >= found.len() * 9, "{proved} of {} are proved", found.len());
}

#[test]
fn planks_two_tiles_up_are_within_reach() {
    let (planks, found) = planks(2);
    assert!(planks > 50 && found.len() <= planks / 50, "{found:?} of {planks}");
}

#[test]
fn with_every_check_off_no_tick_is_played() {
    let prover = Prover::new(Body::default());
    for level in levels(3) {
        let (verdict, scratch) = (prover.prove(&level, &mut Scratch::default()), &mut Scratch::default());
        Audit::default().run(&prover, &level, &verdict, scratch, &mut Vec::new());
        assert_eq!(scratch.counters, Default::default());
    }
}

#[test]
fn a_used_scratch_gives_the_same_findings() {
    let (prover, scratch) = (Prover::new(Body::default()), &mut Scratch::default());
    let mut audit = audit_for(FindingKind::SoftLock);
    (audit.unreachable_platform, audit.tight_jump) = (true, Some(8));
    for level in levels(3).take(4) {
        let mut found = Vec::new();
        audit.run(&prover, &level, &prover.prove(&level, scratch), scratch, &mut found);
        assert_eq!(found, findings(&audit, prover.body(), &level));
    }
}
