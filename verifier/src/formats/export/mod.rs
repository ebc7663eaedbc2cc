//! A level in the formats of other tools.

pub(crate) mod map_xml;
mod numbers;
pub(crate) mod plain;
pub(crate) mod tiled;
