//! Things from each kind of level file.

use serde_json::{Value, json};

use super::{KEYS, story};
use crate::support::{Folder, Ran};

/// A Tiled map of rows of `#` and `.`, in cells of 16 px.
pub(super) fn tiled(rows: &[&str], objects: &[Value]) -> String {
    let (width, height) = (rows[0].len(), rows.len());
    let data: Vec<_> = rows.concat().chars().map(|glyph| u8::from(glyph == '#')).collect();
    let layers = json!([
        { "type": "tilelayer", "name": "Walls", "width": width, "height": height, "data": data },
        { "type": "objectgroup", "name": "Objects", "objects": objects },
    ]);
    let tilesets = json!([{ "firstgid": 1, "name": "rock" }]);
    json!({ "width": width, "height": height, "tilewidth": 16, "tileheight": 16, "tilesets": tilesets, "layers": layers }).to_string()
}

/// Its id is its column plus 1. It refers to the one in column `to`.
pub(super) fn object(name: &str, x: i32, to: Option<i32>) -> Value {
    let properties = Vec::from_iter(to.map(|to| json!({ "name": "target", "type": "object", "value": to + 1 })));
    json!({ "id": x + 1, "name": name, "x": x * 16, "y": 0, "width": 16, "height": 16, "properties": properties })
}

fn check(file: &str, level: &str, recipe: &str) -> Ran {
    let folder = Folder::new();
    folder
        .write(file, level)
        .write("r.toml", format!("walker = {{}}\n{recipe}"))
        .run(&["check", file, "--recipe", "r.toml", "--json"])
}

#[test]
fn every_mapping_can_name_a_thing() {
    let ends = "import.spawn = [0, 0]\nimport.goal = [3, 0]";
    let named = |key, door| tiled(&["...."], &[object(key, 1, None), object(door, 2, None)]);
    let mut by_property = object("Thing", 1, None);
    by_property["properties"] = json!([{ "name": "item", "type": "string", "value": "KeyA" }]);
    for (file, level, mapping) in [
        ("l.txt", ".xy.".to_owned(), "import.glyphs = { x = 'key', y = 'door' }"),
        ("l.csv", "-1,7,8,-1".to_owned(), "import.ids = { 7 = 'key', 8 = 'door' }"),
        ("l.csv", "-1,7,8,-1".to_owned(), "tiles = { key = { id = 7 }, door = { id = 8 } }"),
        ("l.json", json!({ "grid": [[-1, -1, -1, -1]], "things": [{ "name": "key", "at": [1, 0] }, { "name": "door", "rect": [2, 0, 1, 1] }] }).to_string(), ""),
        ("l.tmj", named("Key", "DOOR"), ""),
        ("l.tmj", named("Gem", "Lock"), "import.objects = { Gem = 'key', Lock = 'door' }"),
        ("l.tmj", tiled(&["...."], &[by_property, object("door", 2, None)]), "import.properties = { 'item=KeyA' = 'key' }"),
        ("l.tmj", tiled(&["..#."], &[object("key", 1, None)]), "import.layers = { Walls = 'door' }"),
    ] {
        let record = check(file, &level, &format!("{ends}\n{mapping}\n{KEYS}")).exits(0).json();
        assert_eq!(story(&record), ["key", "door", "goal"], "{file}, {mapping}");
    }
}

#[test]
fn without_the_table_a_files_things_change_nothing_and_are_noted() {
    let level = |things: Value| {
        json!({ "grid": [[-1, -1, -1]], "spawn": [0, 0], "goal": [2, 0], "things": things }).to_string()
    };
    let (with, without) = (level(json!([{ "name": "door", "at": [1, 0] }])), level(json!([])));
    let ignored = check("l.json", &with, "").exits(0).prints("its `things` are left out").json();
    assert_eq!(ignored["digest"], check("l.json", &without, "").json()["digest"]);
    assert_ne!(ignored["digest"], check("l.json", &with, KEYS).exits(1).json()["digest"]);
    check("l.json", &with, "checks.left_out = 'deny'").exits(1);
}

#[test]
fn doors_that_refer_to_each_other_are_portals() {
    let level = |name, there, back| {
        tiled(
            &["..#.."],
            &[object("Player", 0, None), object(name, 1, there), object(name, 3, back), object("Exit", 4, None)],
        )
    };
    let both_ways = level("Door", Some(3), Some(1));
    check("l.tmj", &both_ways, "").exits(1).prints("left out: `Door`");
    assert_eq!(check("l.tmj", &both_ways, "[things]").exits(0).json()["witness"], "2R");
    check("l.tmj", &level("Door", Some(3), None), "[things]").exits(0).prints("portals that lead one way");
    check("l.tmj", &level("Door", None, Some(1)), "[things]").exits(1);
    check("l.tmj", &level("Pad", None, Some(1)), "things.pad.portal = true").exits(0);
    check("l.tmj", &level("Door", Some(9), None), "[things]").exits(1).prints("no door of this level refers back");
    check("l.tmj", &level("Lever", Some(3), Some(1)), "[things]").exits(1);
    // Such a door is still locked.
    check("l.tmj", &both_ways, KEYS).exits(1).prints("the level has no `key`");
}

#[test]
fn what_opens_a_door_does_not_lead_to_it() {
    for (opener, back) in [("door_switch", None), ("DoorButton", Some(1)), ("TrapDoor", None), ("Gate", None)] {
        let objects =
            [object("Player", 0, None), object(opener, 1, Some(3)), object("door", 3, back), object("Exit", 4, None)];
        let recipe = format!("{KEYS}crown.gives = 'crown'\ngate = {{ needs = 'crown' }}");
        assert_eq!(
            check("l.tmj", &tiled(&["....."], &objects), &recipe).exits(1).json()["cause"]["kind"],
            "locked",
            "{opener}"
        );
    }
}

#[test]
fn a_body_may_touch_a_gift_in_any_cell_and_on_any_shape() {
    let folder = Folder::new();
    folder.write(
        "r.toml",
        format!("checks.unreachable_pickup = 'deny'\nimport.ids = {{ 0 = 'solid', 1 = 'ladder' }}\n{KEYS}"),
    );
    for (tile, height, exit) in [(-1, 7, 0), (-1, 1, 1), (1, 1, 1)] {
        let grid = [vec![[-1, tile, -1]], vec![[-1; 3]; 6], vec![[0; 3]]].concat();
        let level = json!({ "grid": grid, "spawn": [0, 6], "goal": [2, 6], "things": [{ "name": "key", "rect": [1, 0, 1, height] }] });
        folder.write("l.json", level.to_string()).run(&["check", "l.json", "--recipe", "r.toml"]).exits(exit);
    }
}

#[test]
fn a_goals_column_ends_with_the_grid_whatever_its_room() {
    for rect in [[0, 0, 3, 4], [0, -5, 3, i32::MAX], [0, 0, i32::MAX, i32::MAX]] {
        let level = json!({ "grid": [[-1, -1, -1]], "spawn": [0, 0], "goal": [2, 0], "rooms": [{ "name": "a", "rect": rect }] });
        check("l.json", &level.to_string(), "import.goal_column = true").exits(0);
    }
}

#[test]
fn portals_survive_an_export() {
    let things = json!([{ "name": "stairs", "at": [1, 0], "to": [3, 0] }]);
    let folder = Folder::new();
    folder.write(
        "l.json",
        json!({ "grid": [[-1, -1, 0, -1, -1]], "spawn": [0, 0], "goal": [4, 0], "things": things }).to_string(),
    );
    folder.write("r.toml", "walker = {}\nthings = {}\ngenerator = { kind = 'files', paths = ['l.json'] }");
    folder.run(&["verify", "r.toml"]).prints("not in [things], and so only portals: `stairs`");
    for file in ["out.json", "out.tmx", "out.tmj"] {
        folder.run(&["generate", "r.toml", "-o", file]).exits(0);
        folder.run(&["check", file, "--recipe", "r.toml"]).exits(0).prints("story: stairs, goal");
    }
}

#[test]
fn a_large_walker_starts_where_its_object_lies() {
    let player = json!({ "name": "Player", "x": 0, "y": 0, "width": 32, "height": 32 });
    let folder = Folder::new();
    folder.write("l.tmj", tiled(&["....", "...."], &[player, object("Exit", 3, None)]));
    folder.run(&["check", "l.tmj", "--set", "walker={width=2,height=2}"]).exits(0).prints("witness: 2R");
}
