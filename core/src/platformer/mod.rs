//! The platformer: its rules, and what it knows beyond a plain search.

pub(crate) mod body;
pub(crate) mod abilities;
mod bot;
mod relaxed;
mod miss;
mod tight;
pub(crate) mod prover;
#[cfg(test)]
mod cases;
#[cfg(test)]
mod audit_tests;
