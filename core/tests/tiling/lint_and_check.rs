//! The lint of rules, and the check of maps.

use tileproof_core::tiling::{Allowed, Area, LintKind, Rules, Tiling};
use tileproof_core::{Cell, FindingKind, Generator, Grid, Scratch, Side};

use crate::examples::roads;

#[test]
fn each_kind_of_slip_is_found() {
    let tiles = [0, 1, 2, 1].map(|tile| (tile, 1.0));
    let rules = Rules::from_pairs(tiles, [(0, 0), (1, 0), (0, 9), (2, 2)], [(0, 0), (1, 1), (0, 0)]).unwrap();
    let lints = Tiling::wfc(rules.named([(1, "cliff")]), 4, 4).lint().unwrap();
    let found: Vec<_> = lints.iter().map(|lint| format!("{}: {}", lint.kind.name(), lint.message)).collect();
    let expected = [
        "no_partner: `cliff` allows no tile to its left",
        "no_partner: tile 2 allows no tile above it",
        "no_partner: tile 2 allows no tile below it",
        "never_appears: tile 2 fits in no cell of this 4 x 4 map",
        "dangling: tile 9 is paired with tile 0 but is not in the rules",
        "duplicate: `cliff` is listed more than once",
        "duplicate: tile 0 lists tile 0 below it more than once",
    ];
    assert_eq!(found, expected);
}

#[test]
fn sound_rules_pass_until_allowed_spoils_them() {
    let mut tiling = roads(8, 8);
    assert_eq!(tiling.lint().unwrap(), []);
    tiling.allowed.push(Allowed::only(Area::Edge(Side::Up), [15]));
    assert_eq!(tiling.lint().unwrap()[0].kind, LintKind::Unsatisfiable);
}

fn broken(tiling: &Tiling, map: &str) -> Vec<String> {
    let mut found = Vec::new();
    let map = Grid::from_text(map, &[('a', 0), ('b', 1), ('?', 7)]).unwrap();
    tiling.check(&map, |finding| found.push(format!("{} {}", finding.at, finding.message)));
    found
}

#[test]
fn the_check_finds_pairs_seams_strangers_and_limits() {
    let pairs = [(0, 0), (0, 1), (1, 1)];
    let mut tiling = Tiling::wfc(Rules::from_pairs([(0, 1.0), (1, 1.0)], pairs, pairs).unwrap(), 2, 2);
    assert_eq!(broken(&tiling, "ab\nbb"), [""; 0]);
    assert_eq!(broken(&tiling, "aa\nba"), ["(0, 1) tile 1 may not have tile 0 to its right"]);
    assert_eq!(broken(&tiling, "ab\naa"), ["(1, 0) tile 1 may not have tile 0 below it"]);
    assert_eq!(broken(&tiling, "aa\na?"), ["(1, 1) tile 7 is not in the rules"]);
    tiling.periodic = true;
    let seams = ["(1, 0) tile 1 may not have tile 0 to its right", "(0, 1) tile 1 may not have tile 0 below it"];
    assert_eq!(broken(&tiling, "ab\nbb"), seams);
    tiling.allowed.push(Allowed::never(Area::Edge(Side::Right), [0]));
    assert_eq!(broken(&tiling, "aaa"), ["(2, 0) allowed.0 rules out tile 0 here"]);
}

#[test]
fn any_changed_road_tile_breaks_the_promise() {
    let tiling = roads(7, 5);
    let level = tiling.generate(1).unwrap();
    for index in 0..35 {
        for side in 0..4 {
            let (mut changed, mut findings) = (level.clone(), Vec::new());
            changed.grid.cells_mut()[index] ^= 1 << side;
            tiling.check_promises(&changed, &mut Scratch::default(), &mut findings);
            assert_eq!(findings.iter().map(|finding| finding.kind).collect::<Vec<_>>(), [FindingKind::BrokenRule]);
        }
    }
}

#[test]
fn solver_and_check_agree_on_the_cells_of_each_area() {
    let any = Rules::from_sockets(&[(0, 1e6, [0; 4]), (1, 1e-6, [0; 4])]).unwrap();
    let rect = Area::Rect { corner: Cell::new(1, 1), width: 3, height: 2 };
    let edges = Side::ALL.map(|side| (Area::Edge(side), if side.offset().0 == 0 { 5 } else { 4 }));
    for (area, cells) in [(Area::All, 20), (Area::Cell(Cell::new(4, 2)), 1), (rect, 6)].into_iter().chain(edges) {
        let mut tiling = Tiling::dfs(any.clone(), 5, 4);
        tiling.allowed.push(Allowed::when(area, |_, tile| tile == 1));
        let (map, mut marked) = (tiling.generate(1).unwrap().grid, Grid::new(5, 4, 0).unwrap());
        tiling.check(&marked.clone(), |finding| marked.set(finding.at.x, finding.at.y, 1));
        assert_eq!((map.cells().iter().sum::<i16>(), &map), (cells, &marked), "{area:?}");
    }
}
