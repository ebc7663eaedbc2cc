//! A game that is written in Rust, and played in this process.

use super::controls::{Controls, Held};
use super::engine::{Answers, Engine, Fault, Request};
use crate::Level;
use crate::play::Outcome;

/// A team's own game on one level, for tileproof to play. `Recipe::from_game` in the `tileproof` crate has an example.
///
/// The same buttons must always give the same play.
pub trait Game: Sized {
    /// Plays one tick, and says how the game then stands. It is not called again after a win or a death.
    fn tick(&mut self, buttons: Buttons<'_>) -> Outcome;

    /// The middle of the character, in the game's own units, with y downwards.
    fn position(&self) -> [f64; 2];

    /// Whatever tells apart two visits to one place in a way that matters: keys held, doors open, dashes left.
    fn progress(&self) -> String {
        String::new()
    }

    /// A copy that plays on just as this would, such as `Some(self.clone())`. A game without one is brought back by
    /// starting it again and playing the same inputs, which is much slower.
    fn save(&self) -> Option<Self> {
        None
    }

    /// Text that is equal only for games with the same future. With it, a level can be proved impossible.
    fn state(&self) -> Option<String> {
        None
    }

    /// The level at the start, with the recipe's `cell` units to a cell. It gives the digest and the pictures, and its
    /// goal guides the explorer.
    fn level(&self) -> Option<Level> {
        None
    }
}

/// The buttons that are held in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Buttons<'a> {
    controls: &'a Controls,
    held: Held,
}

impl<'a> Buttons<'a> {
    /// Whether the button with this name in the recipe's `controls` is held.
    pub fn has(self, name: &str) -> bool {
        self.names().any(|held| held == name)
    }

    /// The names of all that are held.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.controls.names(self.held)
    }
}

/// Answers requests with the games that `start` makes.
pub struct InProcess<'a, G, F> {
    start: F,
    controls: &'a Controls,
    game: Option<(G, Outcome)>,
    slots: Vec<Option<(G, Outcome)>>,
}

impl<'a, G: Game, F: FnMut() -> Result<G, String>> InProcess<'a, G, F> {
    /// Nothing is started until it is asked.
    pub fn new(start: F, controls: &'a Controls) -> Self {
        Self { start, controls, game: None, slots: Vec::new() }
    }
}

impl<G: Game, F: FnMut() -> Result<G, String>> Engine for InProcess<'_, G, F> {
    fn is_remote(&self) -> bool {
        false
    }

    fn ask(&mut self, requests: &[Request], answers: &mut Answers) -> Result<(), Fault> {
        let copy = |of: &Option<(G, Outcome)>| {
            let copy = of.as_ref().and_then(|(game, outcome)| Some((game.save()?, *outcome)));
            copy.ok_or_else(|| Fault::bad_answer("`save` gave a copy at the start, and none later"))
        };
        let show = |game: &G, answers: &mut Answers| {
            let [x, y] = game.position();
            answers.add_point(x, y, &game.progress());
        };
        for request in requests {
            match request {
                Request::Start => {
                    let game = (self.start)().map_err(|text| Fault::of_the_game(&text))?;
                    show(&game, answers);
                    answers.finish(Outcome::Running, game.state().as_deref());
                    answers.can_save = game.save().is_some();
                    (self.game, self.slots) = (Some((game, Outcome::Running)), Vec::new());
                }
                Request::Play(inputs) => {
                    let (game, outcome) = self.game.as_mut().expect("a session begins with a start");
                    for &held in inputs {
                        if *outcome == Outcome::Running {
                            *outcome = game.tick(Buttons { controls: self.controls, held });
                            show(game, answers);
                        }
                    }
                    answers.finish(*outcome, game.state().as_deref());
                }
                &Request::Save(slot) => {
                    self.slots.resize_with(self.slots.len().max(slot as usize + 1), || None);
                    self.slots[slot as usize] = Some(copy(&self.game)?);
                }
                &Request::Load(slot) => self.game = Some(copy(&self.slots[slot as usize])?),
            }
        }
        Ok(())
    }
}
