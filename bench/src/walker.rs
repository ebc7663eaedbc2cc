//! The walker's workloads: verdicts and checks alone, on levels that were made beforehand.

use std::hint::black_box;
use std::sync::Arc;

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use tileproof::Recipe;
use tileproof_core::audit::Audit;
use tileproof_core::internal::{Definition, Goal, Need, Rules, Walker, walker};
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Cell, EMPTY, Grid, Level, Rect, Scratch, Shape, Shapes, Thing};

const LOCKS: usize = 12;
/// Rooms along a side of a dungeon.
const ROOMS: i32 = 8;

/// The built-in recipe at 96 x 64, or `times` as wide. A walker crosses it from side to side.
pub fn cavern(times: usize) -> Recipe {
    let width = format!("generator.width={}", 96 * times);
    let sets =
        [&width, "generator.height=64", "walker={}", "import.spawn=leftmost ground", "import.goal=rightmost ground"];
    Recipe::load("cavern", &sets).unwrap_or_else(|problem| panic!("{problem}"))
}

/// The verdict alone, on too many levels for the processor to learn their branches.
pub fn cavern_verdict(times: usize) -> impl FnMut(u32) {
    let recipe = cavern(times);
    let levels = (1..=500 / times as u64).map(|seed| recipe.level(seed).expect("the settings are valid"));
    decide(levels.collect(), Rules::default(), false)
}

/// A tree of rooms with 12 doors, each of whose keys lies somewhere that is open before it.
#[derive(Clone, Copy)]
pub struct Dungeon {
    /// The cells along a room's side.
    pub room: i32,
    /// With fewer than 12, a key fits several doors.
    pub kinds_of_key: usize,
    /// The goal needs them all.
    pub coins: usize,
}

impl Dungeon {
    /// 128 x 128 cells.
    pub const PLAIN: Self = Self { room: 16, kinds_of_key: LOCKS, coins: 0 };

    /// The verdict, with its witness, and `dead_end`.
    pub fn verdict_and_dead_ends(self) -> impl FnMut(u32) {
        let named = |name: String| Definition { name, ..Definition::default() };
        let kinds = (0..self.kinds_of_key).flat_map(|kind| {
            let item = Some(format!("key{kind}"));
            [
                Definition { gives: item.clone(), ..named(format!("key{kind}")) },
                Definition { takes: item, ..named(format!("door{kind}")) },
            ]
        });
        let coin = Definition { gives: Some("coin".to_owned()), ..named("coin".to_owned()) };
        let goal =
            Goal { needs: Vec::from_iter((self.coins > 0).then(|| ("coin".to_owned(), Need::All))), anywhere: false };
        let rules =
            Rules::new(kinds.chain([coin]).collect(), goal, |_, _| String::new()).expect("each door has its key");
        let levels: Vec<_> =
            (0..Self::LEVELS).map(|seed| self.level(&mut SmallRng::seed_from_u64(seed.into()))).collect();
        // Dungeons differ far more than caves do, so each seed does all of them.
        let mut one = decide(levels, rules, true);
        move |_| (0..Self::LEVELS).for_each(&mut one)
    }

    /// How many dungeons [`Dungeon::verdict_and_dead_ends`] does for a seed.
    pub const LEVELS: u32 = 32;

    fn level(self, random: &mut SmallRng) -> Level {
        let (size, side) = (self.room, (ROOMS * self.room) as usize);
        let mut level =
            Level::new(Grid::new(side, side, Shape::Solid.tile()).expect("it is small"), Shapes::standard());
        let at = |room: Cell, x: i32, y: i32| Cell::new(room.x * size + x, room.y * size + y);
        let somewhere = |rooms: &[Cell], random: &mut SmallRng| {
            at(
                *rooms.choose(random).expect("there is a first room"),
                random.gen_range(2..size - 1),
                random.gen_range(2..size - 1),
            )
        };
        let mut rooms = vec![Cell::new(random.gen_range(0..ROOMS), random.gen_range(0..ROOMS))];
        level.spawn = Some(somewhere(&rooms, random));
        let mut is_locked: Vec<_> = (1..ROOMS * ROOMS).map(|number| number <= LOCKS as i32).collect();
        is_locked.shuffle(random);
        let mut locks = 0..;
        for is_locked in is_locked {
            // Mostly from the newest rooms, which makes long branches.
            let (from, to) = loop {
                let from = if random.gen_bool(0.8) {
                    rooms[rooms.len() - 1]
                } else {
                    *rooms.choose(random).expect("there is one")
                };
                let (x, y) = [(1, 0), (0, 1), (-1, 0), (0, -1)][random.gen_range(0..4)];
                let to = Cell::new(from.x + x, from.y + y);
                if (Rect { x: 0, y: 0, width: ROOMS, height: ROOMS }).contains(to) && !rooms.contains(&to) {
                    break (from, to);
                }
            };
            let later = Cell::new(from.x.max(to.x), from.y.max(to.y));
            let gap = if from.y == to.y { at(later, 0, size / 2) } else { at(later, size / 2, 0) };
            level.grid.set(gap.x, gap.y, EMPTY);
            if let Some(kind) = is_locked.then(|| locks.next()).flatten().map(|lock| lock % self.kinds_of_key) {
                level.things.extend([
                    Thing::new(format!("door{kind}"), gap),
                    Thing::new(format!("key{kind}"), somewhere(&rooms, random)),
                ]);
            }
            rooms.push(to);
        }
        for &room in &rooms {
            let Cell { x, y } = at(room, 1, 1);
            Rect { x, y, width: size - 1, height: size - 1 }
                .cells()
                .for_each(|cell| level.grid.set(cell.x, cell.y, EMPTY));
        }
        level.goals.push(somewhere(&rooms[rooms.len() - 1..], random));
        level.things.extend((0..self.coins).map(|_| Thing::new("coin", somewhere(&rooms, random))));
        level
    }
}

fn decide(levels: Vec<Level>, rules: Rules, seeks_dead_ends: bool) -> impl FnMut(u32) {
    let solver =
        walker(Walker::new(4, false, [1, 1]).expect("the settings are valid"), Arc::new(rules), Prover::DEFAULT_BUDGET);
    let (mut scratch, mut verdict, mut audit) = (Scratch::default(), Verdict::default(), Audit::default());
    audit.dead_end = true;
    move |seed| {
        let level = black_box(&levels[seed as usize % levels.len()]);
        solver.prove_into(level, &mut scratch, &mut verdict);
        assert!(verdict.witness().is_some(), "the level is completable");
        if seeks_dead_ends {
            assert!(solver.audit(&audit, level, &verdict, &mut scratch).findings.iter().all(|finding| finding.proved));
        }
    }
}
