//! `map-xml`, the map format that goes with `rules.xml`.

use std::fmt::Write;

use tileproof_core::Level;

/// The level's grid, in column order.
pub(crate) fn map_xml(level: &Level) -> String {
    let (width, height) = (level.grid.width() as i32, level.grid.height() as i32);
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<root>\n");
    _ = writeln!(text, "  <map rows=\"{height}\" cols=\"{width}\">");
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        _ = writeln!(text, "    <cell x=\"{x}\" y=\"{y}\" tileIdx=\"{}\" />", level.grid.get(x, y));
    }
    text + "  </map>\n</root>\n"
}
