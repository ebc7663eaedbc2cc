//! The explorer, on small games that are played in this process.

mod adapters;
mod exact;
mod exploring;
mod machine;
mod push_blocks;

use tileproof_core::game::Game;
use tileproof_core::internal::{
    Answers, Controls, Engine, Fault, GameSettings, InProcess, Played, Question, Request, Session, prove,
};

/// `controls` has its groups parted by `|`, and their buttons by commas.
fn settings(controls: &str, is_turn_based: bool, cell: f64, ticks: u64) -> GameSettings {
    let groups: Vec<_> = controls.split('|').map(|names| names.split(',').map(String::from).collect()).collect();
    GameSettings { controls: Controls::new(&groups, is_turn_based).unwrap(), cell, ticks }
}

/// Holds every test to what a game is promised about its slots.
struct Watched<E> {
    engine: E,
    slots: u32,
}

impl<E: Engine> Engine for Watched<E> {
    fn is_remote(&self) -> bool {
        true
    }

    fn ask(&mut self, requests: &[Request], answers: &mut Answers) -> Result<(), Fault> {
        for request in requests {
            match *request {
                Request::Start => self.slots = 0,
                Request::Save(slot) => {
                    assert!(slot <= self.slots && slot < 8192, "slot {slot} is saved, with {} in use", self.slots);
                    self.slots = self.slots.max(slot + 1);
                }
                Request::Load(slot) => assert!(slot < self.slots, "slot {slot} is empty"),
                Request::Play(_) => {}
            }
        }
        self.engine.ask(requests, answers)
    }
}

fn with_session<G: Game, T>(
    settings: &GameSettings,
    mut start: impl FnMut() -> G,
    work: impl FnOnce(&mut Session<'_>) -> T,
) -> T {
    let mut engine = Watched { engine: InProcess::new(|| Ok(start()), &settings.controls), slots: 0 };
    work(&mut Session::open(&mut engine, settings).unwrap())
}

fn play<G: Game + Clone>(settings: &GameSettings, game: &G, question: &Question<'_>) -> Result<Played, Fault> {
    with_session(settings, || game.clone(), |session| prove(session, question))
}
