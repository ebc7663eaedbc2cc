//! .

use tileproof_core::Level;

pub(crate) fn map_xml(_level: &Level) -> String {
    String::new()
}
