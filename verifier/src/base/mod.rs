//! What all the rest needs: errors, files, seeds, and the look of text.

mod exit;
mod problem;
pub(crate) mod paths;
pub(crate) mod input;
pub(crate) mod image;
pub(crate) mod interrupt;
pub(crate) mod json;
pub(crate) mod output;
mod seeds;
pub(crate) mod shell;
mod style;
mod table;

pub(crate) use exit::Exit;
pub use problem::Problem;
pub(crate) use problem::{Result, bail, kind_name, listing, printable, problem, suggestion};
pub use seeds::Seeds;
pub(crate) use style::{BAD, GOOD, STRONG, WARNING, caveat_line, count, counted, percent, plain, styled, time};
pub(crate) use table::Table;
