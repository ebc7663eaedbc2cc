//! Results as people and programs read them. Reports build text; commands decide where it goes.

pub(crate) mod explanation;
pub(crate) mod json;
pub(crate) mod lint;
pub(crate) mod speed;
pub(crate) mod style;
pub(crate) mod sweep;
pub(crate) mod table;
pub(crate) mod text;
