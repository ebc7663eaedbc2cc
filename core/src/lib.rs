//! Deterministic 2D level generators, and a prover that says whether a platformer level can be finished.
//!
//! This is the part of tileproof that a game links. It touches no files, clocks, threads or terminals,
//! and a seed gives the same map on every platform and in every release.

// The one way to walk a hash table that `clippy.toml` cannot ban.
#![warn(clippy::iter_over_hash_type)]

// A module uses only those above it. `verifier/tests/layers.rs` holds that.
#[doc(hidden)]
pub mod build;
mod map;
mod make;
mod play;
mod decide;
mod things;
mod platformer;
mod walker;
mod explore;

pub use make::generator::Generator;
pub use make::pipeline::{Pipeline, Stage};
pub use make::random::{Compat, Seed};
pub use make::{generate, layers, noise, promises, steps, tiling};
pub use map::cell::{Cell, Side};
pub use map::digest::Digest;
pub use map::error::{Error, ErrorKind};
pub use map::finding::{Finding, FindingKind};
pub use map::grid::{EMPTY, Grid, MAX_CELLS, MAX_SIDE, Tile};
pub use map::level::{Layer, Level};
pub use map::scratch::{Counters, Scratch};
pub use map::shape::{Shape, Shapes};
pub use map::simd;
pub use map::thing::{Rect, Room, Thing};

/// The platformer character that proofs are about, in exact integer arithmetic. `docs/body.md` defines it.
///
/// ```
/// use tileproof_core::Level;
/// use tileproof_core::body::{Body, Outcome};
///
/// let level = Level::from_text("S....G\n##..##")?;
/// let body = Body::default();
/// assert_eq!(body.replay(&level, &"60R".parse()?)?.finish().outcome, Outcome::Dead);
/// assert_eq!(body.replay(&level, &"14R 20RJ 26R".parse()?)?.finish().outcome, Outcome::Won);
/// # Ok::<(), tileproof_core::Error>(())
/// ```
pub mod body {
    pub use crate::platformer::body::{Body, BodySettings, Edge, Edges, Replay};
    pub use crate::play::{Frame, Inputs, Keys, Outcome};
}

/// Says whether a body can finish a level, with evidence.
pub mod prove {
    pub use crate::platformer::prover::Prover;
    pub use crate::play::{Cause, CauseKind, Verdict};
}

/// The checks beyond the verdict, and what a picture of a level's reach needs. `docs/checks.md` describes them.
pub mod audit {
    pub use crate::decide::{Audit, MissedJump, Survey};
    pub use crate::platformer::abilities::Abilities;
    pub use crate::platformer::prover::survey;
}

/// For a game in Rust that lets tileproof play it. `docs/games.md` says how it is explored.
pub mod game {
    pub use crate::explore::{Buttons, Game};
    pub use crate::play::Outcome;
}

/// What the `tileproof` crate shares with this one. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::decide::{Asked, Audited, Character, Difference, Edit, FirstTry, Mend, Overview, Precision, Reach};
    pub use crate::decide::{Setting, Setup, Solver};
    pub use crate::explore::{AdapterTest, Answers, Controls, Ending, Engine, Fault, GameSettings, Held, InProcess};
    pub use crate::explore::{Played, Point, Question, Request, Run, Session, Step, Tested, prove};
    pub use crate::map::flood::{Next, flood, neighbours};
    pub use crate::map::lean::{Gather, Order};
    pub use crate::map::shape::{SHAPE_COUNT, is_floor, is_open};
    pub use crate::platformer::adjust::JumpByHeight;
    pub use crate::platformer::prover::platformer;
    pub use crate::play::{Appearance, Change, Event, Frames, Game, Moves, Player, Pose, Scale, Story, Stride};
    pub use crate::things::{AmongThings, Definition, Goal, Need, Role, Rules, Wardrobe, WithThings};
    pub use crate::walker::{Walker, walker};
}
