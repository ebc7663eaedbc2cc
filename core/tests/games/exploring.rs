//! What the explorer must cope with, each in a corridor of its own.

use tileproof_core::game::{Buttons, Game, Outcome};
use tileproof_core::internal::{Ending, Played, Question};
use tileproof_core::{Cell, FindingKind, Level};

use crate::{play, settings};

const CELL: i64 = 8;
const END: i64 = 20 * CELL;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Obstacle {
    None,
    /// Nothing moves for 500 ticks.
    Cutscene,
    /// A gate that opens for 10 ticks in every 400, as a lift comes and goes.
    Lift,
    /// Three cells that are deadly for 30 ticks in every 60.
    Enemy,
    /// A door, whose key lies as far the other way.
    Key,
    /// A pit that only one pixel is good to jump from.
    Pit,
    Wall,
}

#[derive(Clone)]
struct Corridor {
    obstacle: Obstacle,
    can_save: bool,
    x: i64,
    tick: i64,
    air_ticks: i64,
    has_key: bool,
}

impl Corridor {
    fn new(obstacle: Obstacle) -> Self {
        Self { obstacle, can_save: true, x: 0, tick: 0, air_ticks: 0, has_key: false }
    }
}

impl Game for Corridor {
    fn tick(&mut self, buttons: Buttons<'_>) -> Outcome {
        self.tick += 1;
        self.air_ticks = if self.air_ticks == 0 && buttons.has("jump") { 12 } else { (self.air_ticks - 1).max(0) };
        let to = (self.x + i64::from(buttons.has("right")) - i64::from(buttons.has("left"))).max(-END);
        let is_stopped = match self.obstacle {
            Obstacle::Cutscene => self.tick < 500,
            Obstacle::Lift => to == 80 && self.tick % 400 < 390,
            Obstacle::Key => to == 80 && !self.has_key,
            Obstacle::Wall => to == 80,
            Obstacle::None | Obstacle::Enemy | Obstacle::Pit => false,
        };
        self.x = if is_stopped { self.x } else { to };
        self.has_key |= self.obstacle == Obstacle::Key && self.x == -END;
        match self.obstacle {
            Obstacle::Enemy if (80..104).contains(&self.x) && self.tick % 60 < 30 => Outcome::Dead,
            Obstacle::Pit if (80..92).contains(&self.x) && self.air_ticks == 0 => Outcome::Dead,
            _ if self.x == END => Outcome::Won,
            _ => Outcome::Running,
        }
    }

    fn position(&self) -> [f64; 2] {
        [(self.x + END) as f64, (CELL + 4 - self.air_ticks * (12 - self.air_ticks) / 4) as f64]
    }

    fn progress(&self) -> String {
        if self.has_key { "key" } else { "" }.to_owned()
    }

    fn save(&self) -> Option<Self> {
        self.can_save.then(|| self.clone())
    }
}

fn explore(game: &Corridor, ticks: u64, question: &Question<'_>) -> Played {
    play(&settings("left,right|jump", false, CELL as f64, ticks), game, question).unwrap()
}

#[test]
fn every_obstacle_is_passed_with_a_guide_a_wrong_one_or_none() {
    let air = ".".repeat(40);
    let guides = [format!("{air}.\n{air}G"), format!("G{air}\n.{}", "#".repeat(40))]
        .map(|rows| Level::from_text(&rows).unwrap());
    for obstacle in [Obstacle::Cutscene, Obstacle::Lift, Obstacle::Enemy, Obstacle::Key, Obstacle::Pit] {
        for (seed, level) in (0..).zip([None, Some(&guides[0]), Some(&guides[1])].repeat(4)) {
            let played = explore(&Corridor::new(obstacle), 300_000, &Question { seed, level, ..Question::default() });
            assert_eq!((played.ending, played.run.outcome), (Ending::Completable, Outcome::Won), "{obstacle:?} {seed}");
        }
    }
}

#[test]
fn a_game_that_cannot_save_is_won_too() {
    for obstacle in [Obstacle::Enemy, Obstacle::Key] {
        let game = Corridor { can_save: false, ..Corridor::new(obstacle) };
        let question = Question { wants_it_short: true, ..Question::default() };
        assert_eq!(explore(&game, 2_000_000, &question).ending, Ending::Completable, "{obstacle:?}");
    }
}

#[test]
fn a_witness_is_shortened_to_near_the_best() {
    for (obstacle, best) in [(Obstacle::None, END), (Obstacle::Key, 3 * END)] {
        let total = |wants_it_short| {
            let ticks = |seed| {
                explore(&Corridor::new(obstacle), 300_000, &Question { seed, wants_it_short, ..Question::default() })
                    .run
                    .steps
                    .len()
            };
            (0..10).map(ticks).sum::<usize>() as i64
        };
        let (found, shortened) = (total(false), total(true));
        assert!(shortened < found && shortened <= 11 * best, "{obstacle:?}: {found}, then {shortened}");
    }
}

#[test]
fn an_undecided_seed_keeps_to_its_budget_and_shows_all_that_it_reached() {
    let played = explore(&Corridor::new(Obstacle::Wall), 30_000, &Question::default());
    assert!(matches!(played.ending, Ending::Undecided(_)), "{:?}", played.ending);
    assert!((30_000..32_000).contains(&played.search_ticks), "{}", played.search_ticks);
    let ground: Vec<_> = played.reached.iter().filter(|cell| cell.y == 1).copied().collect();
    assert_eq!(ground, (0..30).map(|x| Cell::new(x, 1)).collect::<Vec<_>>());
}

#[test]
fn an_earlier_witness_is_played_first_and_named_if_it_loses() {
    let earlier = |obstacle, text| {
        explore(&Corridor::new(obstacle), 300_000, &Question { earlier: Some(text), ..Question::default() })
    };
    let kept = earlier(Obstacle::None, "5:left 165:right");
    assert_eq!((&*kept.inputs, kept.search_ticks, kept.findings), ("5:left 165:right", 170, Vec::new()));
    for (obstacle, text, how) in [
        (Obstacle::Pit, "160:right", "dies in tick 80 of 160, at (240, 12)"),
        (Obstacle::Key, "160:right", "ends short of the goal in tick 160 of 160, at (239, 12)"),
        (Obstacle::None, "160:dash", "does not fit the controls"),
    ] {
        let Played { ending, findings, .. } = earlier(obstacle, text);
        assert_eq!((ending, findings[0].kind), (Ending::Completable, FindingKind::LostWitness));
        assert!(findings[0].message.contains(how), "{}", findings[0].message);
    }
}
