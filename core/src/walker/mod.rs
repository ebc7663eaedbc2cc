//! A character seen from above, which moves a cell a tick. Its verdicts and findings are exact.
//!
//! A level without things takes one search of its [floor]. With things, the floor shrinks to a [graph], and the states
//! to [areas] that the walker can go round at no loss. `docs/proofs.md` gives the method.

mod game;
mod allowance;
mod floor;
mod graph;
mod areas;
mod trail;
mod estimate;
mod shortest;
mod traps;
mod ground;
mod solver;
#[cfg(test)]
mod tests;

pub use game::Walker;
pub use solver::walker;
