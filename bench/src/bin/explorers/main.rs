//! Prints the explorers' table of `docs/performance.md`: the ticks that each needs to win the rooms of `examples/rust`.

mod plain;

use tileproof_core::game::Game;
use tileproof_core::internal::{Controls, Ending, GameSettings, InProcess, Question, Session, prove};
use tileproof_example::{CELL, CONTROLS, Platformer, ROOM_COUNT};

const BUDGET: u64 = 2_000_000;
/// Each room is played with so many seeds of the dice, and their median counts.
const DICE_SEEDS: u64 = 5;

/// The ticks until the first win, or until its witness is shortened and has been played again.
fn ours(room: usize, seed: u64, is_guided: bool, with_witness: bool) -> Option<u64> {
    let groups: Vec<_> = CONTROLS.iter().map(|group| group.iter().map(ToString::to_string).collect()).collect();
    let settings = GameSettings { controls: Controls::new(&groups, false).ok()?, cell: CELL, ticks: BUDGET };
    let level = Platformer::new(room).level().filter(|_| is_guided);
    let mut engine = InProcess::new(|| Ok(Platformer::new(room)), &settings.controls);
    let mut session = Session::open(&mut engine, &settings).expect("the game starts");
    let question = Question { seed, level: level.as_ref(), wants_it_short: with_witness, ..Question::default() };
    let played = prove(&mut session, &question).expect("the game repeats itself");
    (played.ending == Ending::Completable).then(|| if with_witness { session.ticks() } else { played.search_ticks })
}

/// A run that does not win counts as endless.
fn median(mut ticks: Vec<f64>) -> f64 {
    ticks.sort_by(f64::total_cmp);
    f64::midpoint(ticks[(ticks.len() - 1) / 2], ticks[ticks.len() / 2])
}

/// Prints its row, and gives its median.
fn row(name: &str, peer: Option<f64>, explore: impl Fn(usize, u64) -> Option<u64>) -> f64 {
    let of_room =
        |room| (1..=DICE_SEEDS).map(|seed| explore(room, seed).map_or(f64::INFINITY, |ticks| ticks as f64)).collect();
    let runs: Vec<Vec<f64>> = (0..ROOM_COUNT).map(of_room).collect();
    let won = runs.iter().flatten().filter(|ticks| ticks.is_finite()).count();
    let middle = median(runs.into_iter().map(median).collect());
    let ratio = peer.map(|peer| format!("1/{:.2}", peer / middle)).unwrap_or_default();
    println!("| {name} | {won} of {} | {middle:.0} | {ratio} |", ROOM_COUNT as u64 * DICE_SEEDS);
    middle
}

fn main() {
    println!("| Explorer | Runs won | Median ticks | Ratio |\n|---|--:|--:|--:|");
    let peer = Some(row("The plain one", None, |room, seed| plain::explore(Platformer::new(room), seed, BUDGET)));
    row("Ours, shown no level", peer, |room, seed| ours(room, seed, false, false));
    row("Ours, shown the level", peer, |room, seed| ours(room, seed, true, false));
    row("The same, with the witness shortened and replayed", peer, |room, seed| ours(room, seed, true, true));
}
