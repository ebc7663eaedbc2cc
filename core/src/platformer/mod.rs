//! The platformer: its rules, and what it knows beyond a plain search.

pub(crate) mod body;
#[cfg(test)]
mod cases;
pub(crate) mod abilities;
mod relaxed;
mod bot;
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
