//! Every command takes a walker and things.

use super::KEYS;
use crate::support::{Folder, fixture, tileproof};

const DUNGEON: &str = "recipes/dungeon.toml";

#[test]
fn a_built_in_generator_makes_things_of_its_tiles() {
    let (recipe, folder) = (fixture(DUNGEON), Folder::new());
    let run = folder.run(&["verify", &recipe, "--json", "--html", "page.html"]).exits(1).json();
    let run = &run["recipes"][0];
    assert!(
        run["verdicts"]["completable"].as_u64() > Some(10) && run["causes"]["locked"]["seeds"].as_u64() > Some(0),
        "{run}"
    );
    assert!(folder.read("page.html").contains("class=\"hand\""));
    folder.run(&["verify", &recipe, "--set", "things.gate.needs=key"]).prints("its generator makes no gate");
    folder.run(&["sweep", &recipe, "--seeds", "1..=20", "--vary", "walker.directions=4,8"]).exits(0);
    folder.run(&["bench", &recipe, "--seeds", "1..=20", "--baseline", "b.json", "--save"]).exits(0);
    folder.run(&["bench", &recipe, "--baseline", "b.json"]).exits(0);
    folder.run(&["bench", &recipe, "--baseline", "b.json", "--set", "walker.directions=8"]).exits(3).prints("states");
}

#[test]
fn the_lock_sees_a_thing_that_moves_and_not_a_goal_that_changes() {
    let folder = Folder::new();
    folder.write("r.toml", format!("walker = {{}}\ngenerator = {{ kind = 'files', paths = ['l.txt'] }}\n{KEYS}"));
    folder.write("l.txt", "Sk.DG").run(&["hash", "r.toml", "--lock", "lock", "--update"]).exits(0);
    folder.run(&["hash", "r.toml", "--lock", "lock", "--set", "goal.needs.key=all"]).exits(0);
    folder.write("l.txt", "S.kDG").run(&["hash", "r.toml", "--lock", "lock"]).exits(1);
}

#[test]
fn what_generate_writes_reads_back_with_its_things() {
    let (recipe, folder) = (fixture(DUNGEON), Folder::new());
    let verified = folder.run(&["verify", &recipe, "--seeds", "1..=10", "--each", "-"]);
    let stories = crate::support::json_lines(&verified.stdout);
    let wanted = stories.iter().find(|record| record["story"].as_array().is_some_and(|story| story.len() > 2)).unwrap();
    for (format, file) in [("shapes", "l.txt"), ("json", "l.json"), ("tmx", "l.tmx"), ("tmj", "l.tmj")] {
        folder
            .run(&["generate", &recipe, "--seeds", &wanted["seed"].to_string(), "--format", format, "-o", file])
            .exits(0);
        let read = folder.run(&["check", file, "--recipe", &recipe, "--json"]).json();
        assert_eq!((&read["witness"], &read["story"]), (&wanted["witness"], &wanted["story"]), "{format}");
    }
}

#[test]
fn explain_shows_things_and_what_is_in_hand() {
    let [level, recipe] = ["things/wrong-door.txt", "things/walker.toml"].map(fixture);
    let folder = Folder::new();
    let ran = folder.run(&["explain", &level, "--recipe", &recipe, "-o", "with.png"]).exits(1);
    let ran =
        ran.prints("D door  k key").prints("T dead end").prints("story: key, door, goal").prints("; in hand: key\n");
    assert!(!ran.stdout.contains("jump"), "{}", ran.stdout);
    let picture = |name: &str, text: &str| {
        folder.write("r.toml", format!("walker = {{}}\ngenerator = {{ kind = 'files', paths = ['l.txt'] }}\n{KEYS}"));
        folder.write("l.txt", text).run(&["generate", "r.toml", "-o", name]).exits(0);
        std::fs::read(folder.path(name)).unwrap()
    };
    let pictures = [picture("a.png", "S.G"), picture("b.png", "SkG"), picture("c.png", "SDG")];
    assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2] && pictures[0] != pictures[2]);
    tileproof(&["explain", &fixture("things/boots-first.txt"), "--recipe", &fixture("things/body.toml")])
        .exits(0)
        .prints("jump height");
}

#[test]
fn a_walker_is_replayed_a_step_a_tick() {
    let folder = Folder::new();
    folder.write("l.txt", "S.#\n..G");
    let replay = |more: &[&str]| folder.run(&[&["replay", "l.txt", "--set", "walker.directions=8"], more].concat());
    replay(&["3R 1D 1R"]).exits(0).prints("goal 5");
    replay(&["1R 1RD"]).exits(1).prints("running 2");
    replay(&["1R 1RD", "--set", "walker.cut_corners=true"]).exits(0).prints("goal 2");
    replay(&["1R", "--nudge", "1"]).exits(2).says("--nudge: a walker stands in whole cells");
}

#[test]
fn the_schema_has_the_new_tables() {
    let folder = Folder::new();
    folder.run(&["init"]).exits(0);
    let schema: serde_json::Value = serde_json::from_str(&folder.read("tileproof.schema.json")).unwrap();
    assert!(["walker", "things", "goal"].iter().all(|table| schema["properties"][table].is_object()));
    for (table, key) in
        [("ThingTable", "solid_unless"), ("ChecksTable", "dead_end"), ("BodyTable", "edges"), ("ImportTable", "rooms")]
    {
        assert!(schema["definitions"][table]["properties"][key].is_object(), "{table}.{key}");
    }
}
