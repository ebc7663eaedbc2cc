//! The fixture recipes, read from TOML, against njin's own maps.

use crate::support::{fixture, tileproof};

#[test]
fn seed_one_of_each_noise_recipe_is_njins() {
    for name in ["biomes", "caves", "island", "loose", "platformer", "shore", "slopes"] {
        let recipe = fixture(&format!("recipes/{name}.toml"));
        let ours = tileproof(&["generate", &recipe, "--seeds", "1", "--set", "compat=njin", "--format", "json"]).json();
        let theirs = std::fs::read_to_string(fixture(&format!("vectors/first-seed/{name}.json"))).unwrap();
        let theirs: serde_json::Map<_, _> = serde_json::from_str(&theirs).unwrap();
        for (key, expected) in &theirs {
            let cells = || ours[key].as_array().unwrap().iter().map(|layer| layer["cells"].clone()).collect();
            let found = if key == "layers" { cells() } else { ours[key].clone() };
            assert_eq!(found, *expected, "{key} of {name}");
        }
    }
}

#[test]
fn the_shore_prints_as_its_picture() {
    let ours = tileproof(&["generate", &fixture("recipes/shore.toml"), "--seeds", "11", "--set", "compat=njin"]);
    let pictures = std::fs::read_to_string(fixture("vectors/pictures/rules.txt")).unwrap();
    assert_eq!(ours.stdout, pictures.split_once("\n\n").unwrap().1);
}
