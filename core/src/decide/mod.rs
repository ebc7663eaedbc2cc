//! Verdicts, causes and checks for any [`character::Character`].

pub(crate) mod audit;
mod cause;
pub(crate) mod character;
pub(crate) mod prove;
pub(crate) mod search;
pub(crate) mod solver;
