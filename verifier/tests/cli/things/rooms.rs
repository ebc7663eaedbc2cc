//! Worlds of many rooms.

use serde_json::{Value, json};

use super::files::{object, tiled};
use super::{KEYS, story};
use crate::support::{Folder, Ran, corpus, json_lines};

const JOINED: &str = "walker = {}\nimport.rooms = 'joined'\n";

/// An LDtk level of one row, at a cell of the world. Each entity has its name, its column and whom it refers to.
fn room(name: &str, [x, y, depth]: [i32; 3], row: &str, entities: &[(&str, i32, Option<&str>)]) -> Value {
    let layer = |name, kind| json!({ "__identifier": name, "__type": kind, "__cWid": row.len(), "__cHei": 1, "__gridSize": 16 });
    let entity = |&(kind, column, to): &(&str, i32, Option<&str>)| {
        let fields = Vec::from_iter(
            to.map(|to| json!({ "__identifier": "to", "__type": "EntityRef", "__value": { "entityIid": to } })),
        );
        json!({ "__identifier": kind, "iid": format!("{name}.{kind}"), "__pivot": [0, 0], "px": [column * 16, 0], "width": 16, "height": 16, "fieldInstances": fields })
    };
    let (mut walls, mut things) = (layer("Walls", "IntGrid"), layer("Entities", "Entities"));
    walls["intGridCsv"] = row.chars().map(|glyph| u8::from(glyph == '#')).collect();
    things["entityInstances"] = entities.iter().map(entity).collect();
    json!({ "identifier": name, "worldX": x * 16, "worldY": y * 16, "worldDepth": depth, "pxWid": row.len() * 16, "pxHei": 16, "layerInstances": [things, walls] })
}

fn check_ldtk(layout: &str, rooms: &[Value], recipe: &str) -> Ran {
    let folder = Folder::new();
    folder.write("w.ldtk", json!({ "defs": {}, "worldLayout": layout, "levels": rooms }).to_string());
    folder
        .write("r.toml", format!("{JOINED}import.values.1 = 'solid'\n{recipe}"))
        .run(&["check", "w.ldtk", "--recipe", "r.toml", "--json"])
}

#[test]
fn rooms_lie_where_the_world_puts_them() {
    let hall = room("Hall", [-3, 5, 0], "...", &[("Player", 0, None), ("Key", 1, None)]);
    let vault = |at| room("Vault", at, "...", &[("Door", 1, None), ("Exit", 2, None)]);
    let record = check_ldtk("Free", &[hall.clone(), vault([-1, 6, 0])], KEYS).exits(0).json();
    assert_eq!((record["witness"].as_str().unwrap(), story(&record)), ("2R 1D 2R", vec!["key", "door", "goal"]));
    let cause = &check_ldtk("Free", &[hall.clone(), vault([1, 5, 0])], KEYS).exits(1).json()["cause"];
    assert_eq!((&cause["kind"], &cause["room"]), (&json!("sealed"), &json!("Hall")));
    check_ldtk("Free", &[hall.clone(), vault([-1, 5, 0])], KEYS).exits(2).says("the rooms `Hall` and `Vault` overlap");
    check_ldtk("Free", &[hall.clone(), vault([100_000, 5, 0])], KEYS).exits(2).says("its rooms together");
    assert_eq!(check_ldtk("LinearHorizontal", &[hall, vault([-3, 5, 0])], KEYS).exits(0).json()["witness"], "5R");
}

#[test]
fn only_portals_join_two_depths() {
    let ground = |to| room("Ground", [0, 0, 0], "...", &[("Player", 0, None), ("Stairs", 2, to)]);
    let cellar = |to| room("Cellar", [0, 0, -1], "...", &[("Exit", 0, None), ("Stairs", 2, to)]);
    check_ldtk("Free", &[ground(None), cellar(None)], "").exits(1);
    let linked = [ground(Some("Cellar.Stairs")), cellar(Some("Ground.Stairs"))];
    assert_eq!(check_ldtk("Free", &linked, "").exits(0).json()["witness"], "2R 2L");
}

#[test]
fn a_tiled_world_is_joined_by_its_list_or_its_patterns() {
    let folder = Folder::new();
    folder.write("r.toml", JOINED).write("maps/at-0-0.tmj", tiled(&["..."], &[object("Player", 0, None)]));
    folder.write("maps/at-1-0.tmj", tiled(&["..."], &[object("Exit", 2, None)]));
    let listed = json!({ "type": "world", "maps": [{ "fileName": "at-0-0.tmj", "x": 0, "y": 0 }, { "fileName": "at-1-0.tmj", "x": 48, "y": 0 }] });
    let matched = json!({ "patterns": [{ "regexp": "at-(\\d+)-(\\d+)\\.tmj", "multiplierX": 48, "multiplierY": 16 }] });
    let check = |world: &Value| {
        folder.write("maps/w.world", world.to_string()).run(&["check", "maps/w.world", "--recipe", "r.toml", "--json"])
    };
    let record = check(&listed).exits(0).json();
    assert_eq!((record["witness"].as_str(), &record), (Some("5R"), &check(&matched).json()));
    assert_eq!(json_lines(&folder.run(&["check", "maps/w.world", "--json"]).stdout).len(), 2);
    check(&json!({ "maps": [{ "fileName": "gone.tmj" }] })).exits(2).says("room `gone`: its map");
    check(&json!({ "patterns": [{ "regexp": "(" }] })).exits(2).says("the pattern `(`");
    check(&json!({ "maps": [] })).exits(2).says("the world has no maps");
}

#[test]
fn failures_are_counted_by_room_whatever_the_shards() {
    let level = |door: i32| {
        let rooms = json!([{ "name": "hall", "rect": [0, 0, 3, 1] }, { "name": "pit", "rect": [3, 0, 3, 1] }]);
        let things = json!([{ "name": "door", "at": [door, 0] }]);
        format!(
            "{}\n",
            json!({ "grid": [[-1, -1, -1, -1, -1, -1]], "spawn": [0, 0], "goal": [4, 0], "things": things, "rooms": rooms })
        )
    };
    let folder = Folder::new();
    folder.write("l.jsonl", [3, 1, 5, 3].map(level).concat());
    folder.write("r.toml", format!("walker = {{}}\ngenerator = {{ kind = 'files', paths = ['l.jsonl'] }}\n{KEYS}"));
    folder
        .run(&["verify", "r.toml"])
        .exits(1)
        .prints("failures by room: pit (2), hall (1)")
        .prints("impossible in room `pit`");
    let whole = folder.run(&["verify", "r.toml", "--json"]).timeless();
    assert_eq!(whole["recipes"][0]["rooms"], json!({ "hall": 1, "pit": 2 }));
    for (shard, file) in [("1/2", "a"), ("2/2", "b")] {
        folder.run(&["verify", "r.toml", "--shard", shard, "--out", file]).exits(1);
    }
    assert_eq!(folder.run(&["merge", "a", "b", "--json"]).timeless(), whole);
}

#[test]
#[ignore = "needs the corpus"]
fn ldtks_sample_worlds_are_joined() {
    let check = |name: &str, recipe: &str, set: &str| {
        let world = corpus(&format!("ldtk/{name}.ldtk"));
        Folder::new().write("r.toml", recipe).run(&["check", &world, "--recipe", "r.toml", "--set", set])
    };
    let top_down = r#"
        walker = {}
        goal = { needs = { rifle = 1 }, anywhere = true }
        things = { a.gives = "a", b.gives = "b", door_a.takes = "a", door_b.takes = "b", rifle.gives = "rifle" }
        import.properties = { "type=KeyA" = "a", "type=KeyB" = "b", "type=Rifle" = "rifle", "lockedWith=KeyA" = "door_a", "lockedWith=KeyB" = "door_b" }
        import.rooms = "joined"
    "#;
    check("Typical_TopDown_example", top_down, "checks.dead_end=deny")
        .exits(0)
        .prints("story: a, door_a, b, door_b, rifle");
    check("Typical_TopDown_example", top_down, "things.door_a.takes=b")
        .exits(1)
        .prints("the only `b`, at (6, 2), lies behind");
    let chests =
        "things.chest.gives = 'chest'\ngoal = { needs = { chest = 'all' }, anywhere = true }\nimport.rooms = 'joined'";
    check("Typical_2D_platformer_example", chests, "body.air_jumps=0").exits(1).prints("impossible in room `Top`");
    check("Typical_2D_platformer_example", chests, "body.air_jumps=1").exits(0).prints("story: chest x3");
    let across = format!("{JOINED}import.spawn = 'leftmost ground'");
    check("SeparateLevelFiles", &across, "import.goal=right edge").exits(0).prints("witness: 44R");
}
