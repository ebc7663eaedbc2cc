//! What all the rest needs: errors, files, seeds, and the look of text.

pub(crate) mod exit;
pub(crate) mod input;
pub(crate) mod json;
pub(crate) mod output;
pub(crate) mod problem;
pub(crate) mod seeds;
pub(crate) mod style;
pub(crate) mod table;
