//! `rules.xml`: for each tile, the tiles allowed to its right and below it.

use tileproof_core::tiling::Rules;
use tileproof_core::{EMPTY, Side, Tile};

use super::xml::Xml;
use crate::base::{Result, printable};

pub(super) fn read(xml: &Xml<'_>) -> Result<Rules> {
    if let Some(map) = xml.root().children().find(|child| child.has_tag_name("map")) {
        return Err(xml.problem(map, "this is a map, not rules; to learn rules from it, name it as `sample`"));
    }
    let (mut tiles, mut names, mut right, mut down) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for rule in xml.children(xml.root(), &["rule"])? {
        let tile = xml.tile(rule)?;
        tiles.push((tile, xml.weight(rule)?));
        names.extend(rule.attribute("name").map(|name| (tile, name)));
        for list in xml.children(rule, &["right", "down"])? {
            if let Some(inner) = list.first_element_child() {
                return Err(xml.problem(inner, "expected tile numbers joined by `;` here, not an element"));
            }
            // A comment splits the text in two.
            let text: String = list.children().filter(|part| part.is_text()).filter_map(|part| part.text()).collect();
            let pairs = if list.has_tag_name("right") { &mut right } else { &mut down };
            for typed in text.split(';').map(str::trim).filter(|typed| !typed.is_empty()) {
                let partner = typed.parse::<Tile>().ok().filter(|&partner| partner >= EMPTY).ok_or_else(|| {
                    let typed = printable(&typed[..typed.floor_char_boundary(40)]);
                    xml.problem(list, format_args!("\"{typed}\" is not a tile from -1 to 32767; join tiles with `;`"))
                })?;
                pairs.push((tile, partner));
            }
        }
    }
    Ok(Rules::from_pairs(tiles, right, down).map_err(|error| xml.problem(xml.root(), error))?.named(names))
}

/// Names and weights go in attributes that other readers pass over, so the file gives the same maps as `rules`.
pub(crate) fn write(rules: &Rules) -> String {
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<root>\n");
    for (&tile, &weight) in rules.tiles().iter().zip(rules.weights()) {
        let name = rules.name(tile).map_or_else(String::new, |name| format!(" name=\"{}\"", escaped(name)));
        let weight = if weight == 1.0 { String::new() } else { format!(" weight=\"{weight}\"") };
        let list = |side| rules.partners(tile, side).map(|partner| partner.to_string()).collect::<Vec<_>>().join(";");
        text += &format!("  <rule tileIdx=\"{tile}\"{name}{weight}>\n");
        text +=
            &format!("    <right>{}</right>\n    <down>{}</down>\n  </rule>\n", list(Side::Right), list(Side::Down));
    }
    text + "</root>\n"
}

fn escaped(name: &str) -> String {
    let name = printable(name).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
