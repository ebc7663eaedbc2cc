//! What a seed without a map says.

use tileproof_core::tiling::{Allowed, Area, Rules, Tiling};
use tileproof_core::{Cell, Counters, EMPTY, Error, ErrorKind, Generator, Level, Scratch, Seed};

use crate::examples::{ORDERS, dominoes, loops};

fn failure(tiling: &Tiling, seed: impl Into<Seed>) -> (Error, Counters) {
    let (mut level, mut scratch) = (Level::default(), Scratch::default());
    let error = tiling.generate_into(seed.into(), &mut level, &mut scratch).unwrap_err();
    assert!(level.grid.cells().iter().all(|&tile| tile == EMPTY), "a partial map was left behind");
    (error, scratch.counters)
}

fn coast(width: usize) -> Tiling {
    let pairs = [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (2, 2)];
    let rules = Rules::from_pairs([0, 1, 2].map(|tile| (tile, 1.0)), pairs, pairs).unwrap();
    Tiling::wfc(rules.named([(0, "sea"), (1, "sand"), (2, "grass")]), width, 1)
}

fn pin(x: i32, tile: i16) -> Allowed {
    Allowed::only(Area::Cell(Cell::new(x, 0)), [tile])
}

#[test]
fn clashing_neighbours_are_named_with_only_the_entries_to_blame() {
    let mut tiling = coast(6);
    tiling.allowed = vec![pin(1, 0), pin(5, 1), pin(2, 2)];
    let (error, counters) = failure(&tiling, 1);
    assert_eq!(
        (error.kind, error.at, counters),
        (ErrorKind::Unsatisfiable, Some(Cell::new(2, 0)), Counters::default())
    );
    assert_eq!(
        error.message,
        "no 6 x 1 map obeys the rules with allowed.0 and allowed.2: cell (2, 0) had only `grass` left; \
         the cell to the left at (1, 0), which holds `sea`, rules out `grass`; allowed.2 rules out `sea` and `sand`"
    );
}

#[test]
fn clashing_entries_are_named() {
    let mut tiling = coast(3);
    tiling.allowed = vec![pin(1, 0), Allowed::never(Area::All, [0])];
    let (error, _) = failure(&tiling, Seed::njin(1));
    assert!(error.message.contains("(1, 0) had only `sea` left; allowed.1 rules out `sea`; allowed.0 "), "{error}");
}

#[test]
fn an_exhausted_search_is_a_proof_and_spends_no_attempts() {
    for (order, side) in ORDERS.into_iter().flat_map(|order| [(order, 3), (order, 5)]) {
        let mut tiling = dominoes(side, side);
        tiling.order = order;
        let (error, counters) = failure(&tiling, 3);
        assert_eq!((error.kind, counters.restarts), (ErrorKind::Unsatisfiable, 0), "{error}");
        assert!(error.message.contains("every choice leads to a dead end") && error.at.is_some(), "{error}");
    }
}

#[test]
fn a_first_decision_with_no_way_out_is_a_proof_at_any_size() {
    let swaps = [(0, 1), (1, 0)];
    let mut chessboard = Tiling::wfc(Rules::from_pairs([(0, 1.0), (1, 1.0)], swaps, swaps).unwrap(), 101, 100);
    chessboard.periodic = true;
    let (error, counters) = failure(&chessboard, 1);
    assert_eq!((error.kind, counters.decisions), (ErrorKind::Unsatisfiable, 1));
}

#[test]
fn a_search_that_is_cut_short_gives_up_within_its_bound() {
    let mut tiling = dominoes(15, 15);
    (tiling.attempts, tiling.backtracks) = (3, Some(500));
    let (error, counters) = failure(&tiling, 1);
    assert_eq!((error.kind, counters.restarts), (ErrorKind::GaveUp, 3));
    assert!(counters.decisions <= 3 * (225 + 501), "{counters:?}");
    let cell = error.at.unwrap();
    assert!(
        error.message.starts_with(&format!("gave up after 3 attempts. At the last dead end, cell {cell} had only "))
    );
    assert!(error.message.contains("rules out"), "{error}");
}

#[test]
fn backtracking_finishes_seeds_that_restarting_loses() {
    let mut tiling = loops(24, 16);
    tiling.attempts = 1;
    let finished = |tiling: &Tiling| (0..100).filter(|&seed| tiling.generate(seed).is_ok()).count();
    assert_eq!(finished(&tiling), 100);
    tiling.backtracks = Some(0);
    assert!(finished(&tiling) < 100);
}
