//! LDtk's features, as changes to one small project.

use serde_json::{Value, json};

use super::{caves, preview, record, rows};
use crate::support::{Folder, Ran};

fn project() -> Value {
    serde_json::from_str(&caves().read("cave.ldtk")).unwrap()
}

fn read(project: &Value, import: &str) -> Ran {
    preview(Folder::new().write("p.ldtk", project.to_string()), "p.ldtk", import)
}

#[test]
fn a_value_that_is_not_zero_is_not_therefore_solid() {
    let clean = rows(&read(&project(), ""));
    for name in [json!(null), json!("water"), json!("platform")] {
        let mut project = project();
        project["defs"]["layers"][0]["intGridValues"][2]["identifier"] = name;
        read(&project, "").exits(2).says("layer `Collisions`: values 3");
        assert_eq!(rows(&read(&project, "values.'Collisions:3' = 'one_way'")), clean);
    }
}

#[test]
fn a_value_can_be_known_by_its_group() {
    let mut project = project();
    let layer = &mut project["defs"]["layers"][0];
    layer["intGridValues"][0] = json!({ "value": 1, "identifier": "moss", "groupUid": 7 });
    layer["intGridValuesGroups"] = json!([{ "uid": 7, "identifier": "Walls" }]);
    read(&project, "").prints("value 1 `moss`: solid");
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_its_layers_offset() {
    let mut project = project();
    let layer = &mut project["levels"][0]["layerInstances"][0];
    layer["__pxTotalOffsetX"] = json!(-16);
    layer["entityInstances"][0]["__pivot"] = json!([0, 0]);
    layer["entityInstances"][0]["px"] = json!([34, 8]);
    read(&project, "").prints("spawn at (1, 1), goal at (10, 1)").prints("left out: `Bat`");
}

#[test]
fn levels_in_their_own_files_stand_or_fall_alone() {
    let (folder, mut project) = (Folder::new(), project());
    folder.write("p/Cave.ldtkl", project["levels"][0].to_string());
    let stub = |name| json!({ "identifier": name, "pxWid": 192, "pxHei": 96, "layerInstances": null, "externalRelPath": format!("p/{name}.ldtkl") });
    project["levels"] = json!([stub("Gone"), stub("Cave")]);
    folder.write("p.ldtk", project.to_string());
    folder.run(&["check", "p.ldtk"]).exits(2).says("p.ldtk#Gone: its level file").prints("p.ldtk#Cave: completable");
    folder.run(&["check", "p.ldtk#Cave", "p/Cave.ldtkl"]).exits(0);
    folder.run(&["check", "p.ldtk", "--set", "import.levels=['Cave']"]).exits(0);
    folder.run(&["check", "p.ldtk", "--set", "import.levels=['Caev']"]).exits(2).says("did you mean `Cave`?");
}

#[test]
fn an_int_grid_of_the_wrong_length_is_refused() {
    let mut project = project();
    project["levels"][0]["layerInstances"][1]["intGridCsv"].as_array_mut().unwrap().pop();
    read(&project, "").exits(2).says("its IntGrid has 71 values, not 12 x 6");
}

/// A level of these layers, the top one first, with a tileset that has these fields.
fn level([width, height]: [u32; 2], mut tileset: Value, layers: &[Value]) -> Value {
    (tileset["uid"], tileset["identifier"]) = (1.into(), "T".into());
    let named = [(1, "wall"), (2, "slope"), (3, "slope_r"), (4, "plank"), (5, "slope_l_high")];
    let values = named.map(|(value, name)| json!({ "value": value, "identifier": name }));
    let defs = json!({ "layers": [{ "identifier": "Collisions", "intGridValues": values }], "tilesets": [tileset] });
    json!({ "defs": defs, "levels": [{ "identifier": "L", "pxWid": width, "pxHei": height, "layerInstances": layers }] })
}

/// Each tile is x, y, id and flips.
fn tiles(name: &str, kind: &str, size: u32, tiles: &[[i32; 4]]) -> Value {
    let tiles = tiles.iter().map(|[x, y, id, flips]| json!({ "px": [x, y], "t": id, "f": flips })).collect::<Value>();
    json!({ "__identifier": name, "__type": kind, "__cWid": 1, "__cHei": 1, "__gridSize": size, "__tilesetDefUid": 1, "autoLayerTiles": tiles })
}

/// Rows of digits, with `|` between them.
fn int_grid(size: u32, digits: &str, drawn: &[[i32; 4]]) -> Value {
    let mut layer = tiles("Collisions", "IntGrid", size, drawn);
    layer["intGridCsv"] = digits.chars().filter_map(|digit| digit.to_digit(10)).collect();
    (layer["__cWid"], layer["__cHei"]) =
        (digits.find('|').unwrap_or(digits.len()).into(), digits.split('|').count().into());
    layer
}

#[test]
fn a_tiles_custom_data_and_tags_say_what_it_is() {
    let of = |tileset| read(&level([16, 16], tileset, &[tiles("Ground", "Tiles", 16, &[[0, 0, 7, 0]])]), "");
    let with_data = |data| of(json!({ "customData": [{ "tileId": 7, "data": data }] }));
    for data in [
        r#"{"lethal": true}"#,
        r#"{"on": {"type": "spike"}}"#,
        r#"["wall", "spike"]"#,
        "wet\r\nlethal = true",
        "kind: lava",
    ] {
        assert_eq!(rows(&with_data(data)), "^", "{data}");
    }
    assert_eq!(rows(&with_data("hurts a bit").prints("no effect: `hurts a bit`")), "#");
    let tags = ["Solid", "Spikes"].map(|tag| json!({ "enumValueId": tag, "tileIds": [7] }));
    assert_eq!(rows(&of(json!({ "enumTags": tags }))), "^");
}

#[test]
fn only_a_field_that_is_true_makes_an_entity_a_goal() {
    for (kind, value, goals) in
        [("Bool", json!(true), 2), ("Int", json!(1), 1), ("Array<Int>", json!([1]), 1), ("FilePath", json!("1"), 1)]
    {
        let mut project = project();
        let bat = &mut project["levels"][0]["layerInstances"][0]["entityInstances"][2];
        bat["fieldInstances"] = json!([{ "__identifier": "exit", "__type": kind, "__value": value }]);
        assert_eq!(rows(&read(&project, "")).matches('G').count(), goals, "{kind}");
    }
}

#[test]
fn a_tile_that_a_rule_moves_is_in_the_cell_that_most_of_it_covers() {
    for (x, expected) in [(15, ".^."), (9, ".^."), (23, ".^."), (25, "..^")] {
        let project = level([48, 16], json!({}), &[tiles("Traps", "AutoLayer", 16, &[[x, -1, 0, 0]])]);
        assert_eq!(rows(&read(&project, "layers.Traps = 'hazard'").prints("rounded to whole cells")), expected, "{x}");
    }
}

#[test]
fn tiles_of_another_size_than_their_layers_cells_are_noted() {
    for (size, is_noted) in [(8, true), (16, false), (32, true)] {
        let project = level([16, 16], json!({ "tileGridSize": size }), &[tiles("Spikes", "Tiles", 16, &[[0; 4]])]);
        assert_eq!(read(&project, "").stdout.contains("count as one whole cell: layer `Spikes`"), is_noted);
    }
}

#[test]
fn a_ramp_or_a_plank_on_a_coarser_layer_is_one_ramp_or_plank() {
    let project = level([96, 32], json!({}), &[tiles("Spikes", "Tiles", 16, &[]), int_grid(32, "345", &[])]);
    assert_eq!(rows(&read(&project, "")), "./--cd|/#..##");
}

#[test]
fn the_digest_sees_every_tile_of_a_finer_layer() {
    let folder = caves();
    let digest = |tile| {
        let project = level([32, 16], json!({}), &[tiles("Details", "Tiles", 8, &[tile]), int_grid(16, "01", &[])]);
        record(folder.write("p.ldtk", project.to_string()), "p.ldtk", "none.toml")["digest"].to_string()
    };
    let digests = [[24, 8, 0, 0], [24, 8, 7, 0], [16, 8, 0, 0], [24, 8, 0, 1]].map(digest);
    assert_eq!(std::collections::BTreeSet::from(digests).len(), 4);
}

#[test]
fn one_value_for_both_ramps_faces_as_its_tile_or_its_neighbours_say() {
    let slopes = |digits: &str, drawn: &[[i32; 4]]| {
        let size = [digits.find('|').unwrap() as u32 * 16, digits.split('|').count() as u32 * 16];
        read(
            &level(size, json!({}), &[int_grid(16, digits, drawn)]),
            "values.slope = 'slope'\nids.'T:9' = 'slope_r_low'",
        )
    };
    for (digits, expected, is_noted) in [
        ("02120|11111", r"./#\.|#####", false),
        ("002200|021120|111111", r"../\..|./##\.|######", false),
        ("1221|1111", r"#\/#|####", false),
        ("020|111", ".#.|###", true),
        ("0221|1111", ".###|####", true),
        ("111|120|000", "###|##.|...", true),
    ] {
        let ran = slopes(digits, &[]);
        assert_eq!((&*rows(&ran), ran.stdout.contains("are taken as solid: (")), (expected, is_noted), "{digits}");
    }
    assert_eq!(rows(&slopes("0220|1111", &[[16, 0, 9, 1], [32, 0, 9, 0]])), ".da.|####");
    read(&project(), "ids.3 = 'slope'").exits(2).says("only an IntGrid value can be \"slope\"");
}

#[test]
fn a_hazard_that_a_rule_draws_over_a_wall_is_named() {
    let tileset = json!({ "enumTags": [{ "enumValueId": "Spikes", "tileIds": [9] }] });
    let ran = read(&level([32, 16], tileset, &[int_grid(16, "11", &[[0, 0, 9, 0], [16, 0, 1, 0]])]), "");
    ran.prints("left out: hazard tiles that the rules of layer `Collisions` draw (x1)");
}
