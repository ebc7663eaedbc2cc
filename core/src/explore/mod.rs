//! Plays a team's own game, which is known only by its buttons and by where they take the character.

mod controls;
mod engine;
mod game;
mod session;
mod differences;
mod dice;
mod tree;
mod guide;
mod areas;
mod places;
mod odds;
mod steering;
mod tactics;
mod wander;
mod graph;
mod cross_check;
mod traps;
mod reached;
mod search;
mod shorten;
mod prove;
mod adapter_test;

pub use adapter_test::{AdapterTest, Tested};
pub use controls::{Controls, Held};
pub use engine::{Answers, Engine, Fault, Point, Request};
pub use game::{Buttons, Game, InProcess};
pub use prove::{Ending, Played, Question, prove};
pub use session::{GameSettings, Run, Session, Step};
