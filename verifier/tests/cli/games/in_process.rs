//! A game in Rust, through the public API.

use serde::Deserialize;
use tileproof::{Recipe, Start};
use tileproof_core::game::{Buttons, Game, Outcome};

const TABLES: &str = "game = { controls = [['right']], ticks = 3000, settings = { speed = 1.0 } }";

#[derive(Deserialize)]
struct Settings {
    speed: f64,
}

struct Runner {
    x: f64,
    speed: f64,
    goal: f64,
}

impl Game for Runner {
    fn tick(&mut self, buttons: Buttons<'_>) -> Outcome {
        assert!(self.speed >= 0.0 || self.speed.is_nan(), "backwards");
        self.x += if buttons.has("right") { self.speed } else { 0.0 };
        if self.x >= self.goal { Outcome::Won } else { Outcome::Running }
    }

    fn position(&self) -> [f64; 2] {
        [self.x, 0.0]
    }
}

fn verify(tables: &str) -> String {
    let start = |start: Start<'_>| {
        let goal = start.level.map_or(5.0, |level| if level.grid.width() == 120 { 5.0 } else { f64::MAX });
        Ok(Runner { x: 0.0, speed: start.settings::<Settings>()?.speed, goal })
    };
    Recipe::from_game("runner", tables, start)
        .and_then(|recipe| recipe.verify(1..=2, 2))
        .map_or_else(|problem| problem.to_string(), |results| results.to_string())
}

#[test]
fn it_gets_its_settings_and_the_generators_level() {
    let generator = |width| {
        format!("{TABLES}\ngenerator = {{ kind = 'platformer', surface_tile = 0, dirt_tile = 1, width = {width} }}")
    };
    for (tables, expected) in [
        (TABLES.to_owned(), "2 completable"),
        (TABLES.replace("1.0", "0.0"), "2 undecided"),
        (generator(120), "2 completable"),
        (generator(121), "2 undecided"),
    ] {
        assert!(verify(&tables).contains(expected), "{tables}\n{}", verify(&tables));
    }
}

#[test]
fn its_faults_are_errors_of_their_seeds() {
    for (tables, expected) in [
        (TABLES.replace("1.0", "-1.0"), "panic in 2 seeds"),
        (TABLES.replace("1.0", "nan"), "x and y must be finite"),
        (TABLES.replace("speed", "sped"), "game.settings: missing field `speed`"),
        (TABLES.replace("ticks", "serve = ['sh'], ticks"), "game.serve: this game runs in process"),
        (String::new(), "add a [game] table"),
    ] {
        assert!(verify(&tables).contains(expected), "{tables}\n{}", verify(&tables));
    }
}
