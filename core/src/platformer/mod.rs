//! The platformer: its rules, and what it knows beyond a plain search.

mod span;
pub(crate) mod body;
#[cfg(test)]
mod cases;
pub(crate) mod abilities;
mod shape_bytes;
mod relaxed;
mod bot;
mod stretches;
mod miss;
pub(crate) mod adjust;
mod crossing;
mod tight;
pub(crate) mod prover;
#[cfg(test)]
mod audit_tests;
#[cfg(test)]
mod crossing_tests;
#[cfg(test)]
mod things_tests;
#[cfg(test)]
mod trap_tests;
