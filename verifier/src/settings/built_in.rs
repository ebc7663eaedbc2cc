//! The recipes inside the binary.

/// Each one's name and text.
pub(crate) const BUILT_IN: [(&str, &str); 7] = [
    ("platformer", include_str!("../../recipes/platformer.toml")),
    ("hills", include_str!("../../recipes/hills.toml")),
    ("island", include_str!("../../recipes/island.toml")),
    ("cavern", include_str!("../../recipes/cavern.toml")),
    ("terrain", include_str!("../../recipes/terrain.toml")),
    ("roads", include_str!("../../recipes/roads.toml")),
    ("strategy", include_str!("../../recipes/strategy.toml")),
];

pub(crate) fn built_in(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}
