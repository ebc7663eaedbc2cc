//! Checks that a level keeps what its generator promises. They share no code with the generators, so that a
//! fault in one cannot hide in the other.

mod connected;
mod platformer;

pub use connected::check_connected;
pub(crate) use platformer::check_platformer;
