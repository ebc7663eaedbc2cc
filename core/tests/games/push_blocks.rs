//! A push-block puzzle that tells the explorer nothing but where the player is, and its `state`.

use std::collections::BTreeSet;

use tileproof_core::game::{Buttons, Game, Outcome};
use tileproof_core::internal::{Ending, Played, Question};
use tileproof_core::{Cell, FindingKind};

use crate::{play, settings};

const WIDTH: usize = 8;

/// Each set of cells has a bit for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Puzzle {
    walls: u64,
    targets: u64,
    blocks: u64,
    player: usize,
}

impl Puzzle {
    /// Rows of eight, with `$` for a block, `x` for a target and `@` for the player.
    fn new(rows: &[&str]) -> Self {
        let cells = rows.concat();
        let set = |glyph| cells.match_indices(glyph).map(|(cell, _)| 1 << cell).sum();
        Self { walls: set('#'), targets: set('x'), blocks: set('$'), player: cells.find('@').unwrap() }
    }

    fn after(mut self, way: usize) -> Self {
        let next = |cell: usize| [cell - 1, cell + 1, cell.wrapping_sub(WIDTH), cell + WIDTH][way];
        let (to, is_free) =
            (next(self.player), |puzzle: &Self, cell: usize| (puzzle.walls | puzzle.blocks) >> cell & 1 == 0);
        if self.blocks >> to & 1 == 1 && is_free(&self, next(to)) {
            self.blocks ^= 1 << to | 1 << next(to);
        }
        if is_free(&self, to) { Self { player: to, ..self } } else { self }
    }

    fn count_states(self) -> usize {
        let (mut seen, mut waiting) = (BTreeSet::from([self]), vec![self]);
        while let Some(puzzle) = waiting.pop() {
            waiting.extend(
                (0..4).map(|way| puzzle.after(way)).filter(|&next| next.blocks != next.targets && seen.insert(next)),
            );
        }
        seen.len()
    }
}

impl Game for Puzzle {
    fn tick(&mut self, buttons: Buttons<'_>) -> Outcome {
        *self = self.after(["left", "right", "up", "down"].iter().position(|name| buttons.has(name)).unwrap());
        if self.blocks == self.targets { Outcome::Won } else { Outcome::Running }
    }

    fn position(&self) -> [f64; 2] {
        [(self.player % WIDTH) as f64, (self.player / WIDTH) as f64]
    }

    fn save(&self) -> Option<Self> {
        Some(*self)
    }

    fn state(&self) -> Option<String> {
        Some(format!("{} {}", self.player, self.blocks))
    }
}

fn prove(puzzle: Puzzle, ticks: u64) -> Played {
    let question = Question { traps: vec![FindingKind::DeadEnd], wants_it_short: true, ..Question::default() };
    play(&settings("left,right,up,down", true, 1.0, ticks), &puzzle, &question).unwrap()
}

#[test]
fn a_block_pushed_against_a_wall_is_a_dead_end() {
    let played = prove(Puzzle::new(&["########", "#......#", "#.@$.x.#", "#......#", "########"]), 100_000);
    assert_eq!((played.ending, &*played.inputs), (Ending::Completable, "2:right"));
    let [finding] = &played.findings[..] else { panic!("{:?}", played.findings) };
    assert_eq!((finding.at, finding.witness.as_deref()), (Cell::new(3, 2), Some("1:up 1:right 1:down")));
}

#[test]
fn a_block_that_can_only_go_home_leaves_no_dead_end() {
    let played = prove(Puzzle::new(&["########", "#.@$..x#", "########"]), 100_000);
    assert_eq!((played.ending, &*played.inputs, played.findings), (Ending::Completable, "3:right", Vec::new()));
}

/// It has more states waiting at a time than there are slots.
#[test]
fn a_large_puzzle_is_ruled_out_in_every_state_within_the_usual_budget() {
    let puzzle =
        Puzzle::new(&["########", "#......#", "#.$..$.#", "#..@...#", "#.x.$..#", "#..x.###", "#....#x#", "########"]);
    let (states, ending) = (puzzle.count_states(), prove(puzzle, 2_000_000).ending);
    assert!(states > 100_000, "{states}");
    assert!(
        matches!(&ending, Ending::Impossible(cause) if cause.message.contains(&format!("(there are {states})"))),
        "{ending:?}"
    );
    assert!(matches!(prove(puzzle, 50_000).ending, Ending::Undecided(_)));
}

#[test]
fn a_check_that_the_budget_cuts_short_says_so() {
    let played = prove(Puzzle::new(&["########", "#......#", "#.@$x..#", "#......#", "########"]), 400);
    assert_eq!(played.ending, Ending::Completable);
    assert!(matches!(&played.findings[..], [finding] if !finding.proved && finding.message.contains("not checked")));
}
