//! A level in the formats of other tools.

pub(crate) mod map_xml;
pub(crate) mod plain;
pub(crate) mod tiled;
