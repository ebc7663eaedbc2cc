//! Maps that may never change: njin's, and those of Mend 1.

use tileproof_core::tiling::Tiling;
use tileproof_core::{Generator, Level, Scratch, Seed};

use crate::examples::{Dice, ORDERS, TERRAIN_LEGEND, cliffs, dominoes, loops, roads, terrain};

fn assert_njin_digests(tiling: &Tiling, csv: &str, rows: usize) {
    let (mut level, mut scratch) = (Level::default(), Scratch::default());
    assert_eq!(csv.lines().count(), rows + 1);
    for line in csv.lines().skip(1) {
        let fields: Vec<_> = line.split(',').collect();
        tiling.generate_into(Seed::njin(fields[0].parse().unwrap()), &mut level, &mut scratch).unwrap();
        let bytes: Vec<_> = level.grid.cells().iter().flat_map(|&tile| i32::from(tile).to_le_bytes()).collect();
        assert_eq!(&blake3::hash(&bytes).to_hex()[..16], fields[1], "seed {}", fields[0]);
    }
}

#[test]
fn njin_digests_match() {
    assert_njin_digests(&loops(24, 16), include_str!("../../../fixtures/vectors/digests/wfc-loops.csv"), 202);
    assert_njin_digests(&terrain(60, 20), include_str!("../../../fixtures/vectors/digests/wfc-terrain.csv"), 202);
    assert_njin_digests(&roads(96, 64), include_str!("../../../fixtures/vectors/digests/wfc-roads.csv"), 52);
}

#[test]
fn njin_pictures_match() {
    let glyphs: Vec<_> = " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().collect();
    let picture = roads(40, 14).generate(Seed::njin(6)).unwrap().grid.to_text(|_, tile| glyphs[tile as usize]);
    assert_eq!(picture, include_str!("../../../fixtures/vectors/pictures/wfc-roads.txt"));
    let glyph = |_, tile| TERRAIN_LEGEND[(tile + 1) as usize].0;
    let picture = terrain(60, 20).generate(Seed::njin(8)).unwrap().grid.to_text(glyph);
    assert_eq!(picture, include_str!("../../../fixtures/vectors/pictures/wfc-terrain.txt"));
}

/// Each line is one rule set, with a digest of seeds 0 to 19 for each order.
const MEND_1: &str = "\
roads 2df501bee85ea692 88f62561ca2fc5b7 c6e8d8e3987a190c 502548779923cb6e
terrain 01208a66a158f8ec 01208a66a158f8ec 01208a66a158f8ec 3e7e995f770fe6c1
loops 1aa4a36513d0aaa6 0a3b757a6025d72d 226fe1c044ecd5ff 15e03495f16ac771
wide 1e41ab27d56e0cc6 258aacd68364b718 3d69c60cdc6da462 dd56f213135da7fd
dominoes 14d8f77e5d3d555f 14d8f77e5d3d555f 14d8f77e5d3d555f daa72404d74f4e99
cliffs 1793c1db9df3e93a cc1a353830b73c64 8c650f880b5d6784 86c3859dd1539e0b
";

#[test]
fn mend_1_gives_the_maps_it_always_has() {
    let wide = Tiling::wfc(Dice::new(2).sockets(200, 9), 24, 20);
    let (mut level, mut scratch, mut table) = (Level::default(), Scratch::default(), String::new());
    for (name, mut tiling) in [
        ("roads", roads(96, 64)),
        ("terrain", terrain(60, 20)),
        ("loops", loops(24, 16)),
        ("wide", wide),
        ("dominoes", dominoes(20, 20)),
        ("cliffs", cliffs(48, 48)),
    ] {
        table += name;
        for order in ORDERS {
            tiling.order = order;
            let mut hasher = blake3::Hasher::new();
            for seed in 0..20 {
                tiling.generate_into(seed.into(), &mut level, &mut scratch).unwrap();
                hasher.update(&level.digest(&mut scratch).0);
            }
            table += &format!(" {}", &hasher.finalize().to_hex()[..16]);
        }
        table += "\n";
    }
    assert_eq!(table, MEND_1);
}
