//! A level, and what every other folder works with.

pub(crate) mod named;
pub(crate) mod lean;
pub mod simd;
pub(crate) mod scratch;
pub(crate) mod cell;
pub(crate) mod thing;
pub(crate) mod bit_set;
pub(crate) mod flood;
pub(crate) mod error;
pub(crate) mod finding;
pub(crate) mod grid;
pub(crate) mod shape;
pub(crate) mod level;
pub(crate) mod digest;
