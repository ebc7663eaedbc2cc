//! The walker, things, edges and rooms.

mod bad_input;
mod commands;
mod edges;
mod files;
mod rooms;

use serde_json::Value;

use crate::support::{Folder, Ran, fixture, tileproof};

const KEYS: &str = "[things]\nkey = { glyph = 'k', gives = 'key' }\ndoor = { glyph = 'D', takes = 'key' }\n";

/// A recipe of `fixtures/things`, for a level there or for rows of glyphs.
fn check(level: &str, recipe: &str, more: &[&str]) -> Ran {
    let path = if level.ends_with(".txt") { fixture(&format!("things/{level}")) } else { "level.txt".to_owned() };
    let recipe = fixture(&format!("things/{recipe}.toml"));
    Folder::new().write("level.txt", level).run(&[&["check", &path, "--recipe", &recipe], more].concat())
}

fn kinds(record: &Value) -> Vec<&str> {
    record["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

fn story(record: &Value) -> Vec<&str> {
    record["story"].as_array().unwrap().iter().map(|event| event["thing"].as_str().unwrap()).collect()
}

#[test]
fn every_level_gets_its_expected_verdict_and_findings() {
    let expected = std::fs::read_to_string(fixture("things/expected.csv")).unwrap();
    let rows: Vec<Vec<_>> = expected.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 21);
    for row in rows {
        let record = check(row[0], row[1].trim_end_matches(".toml"), &["--json"]).json();
        let mut found = kinds(&record);
        // The table lists no findings of a level that is impossible, and all that lies past its obstacle is unreachable.
        found.retain(|&kind| row[2] == "completable" || kind != "unreachable_area");
        found.dedup();
        assert_eq!((record["verdict"].as_str().unwrap(), &*found.join(" ")), (row[2], row[3]), "{row:?}: {record}");
        assert!(record["findings"].as_array().unwrap().iter().all(|finding| finding["proved"] == true), "{row:?}");
    }
}

#[test]
fn a_cause_names_the_thing_in_the_way() {
    for (level, kind, message) in [
        ("S.D.k.G", "locked", "the only `key`, at (4, 0), lies behind the `door` at (2, 0)"),
        ("S.D.G", "locked", "the `door` at (2, 0) stays shut: the level has no `key`"),
        ("SkD.D.G", "locked", "the only `key` is spent on the `door` at (2, 0) first"),
        ("k#S.D.G", "locked", "the only `key`, at (0, 0), is out of reach: walls part the spawn from the `key`"),
        (
            "qDS.QkG",
            "locked",
            "the only `crown`, at (0, 0), lies behind the `door` at (1, 0); the only `key`, at (5, 0), lies behind the `gate`",
        ),
        ("S.u.lG", "locked", "the only `lever`, at (4, 0), lies behind the `blue_wall` at (2, 0)"),
        ("S_r.G", "locked", "every way to it sets `red`"),
        ("G\nv\nS", "wrong_way", "the `ledge` at (0, 1) is in the way: it only leads down"),
        ("S.^.G", "hazards", "leads over a hazard"),
        ("S#\n#G", "sealed", "only by a corner"),
    ] {
        let cause = &check(level, "walker", &["--json"]).exits(1).json()["cause"];
        assert!(cause["kind"] == kind && cause["message"].as_str().unwrap().contains(message), "{level}: {cause}");
    }
    check("S$#$\nG.##", "walker", &["--set", "goal.needs.coin=all"])
        .prints("the goal needs every `coin`, and the `coin` at (3, 0)");
    check("S$G", "walker", &["--set", "goal.needs.coin=3"]).prints("the goal needs 3 `coin`, and the level has only 1");
    check("S.#..\n....G", "walker", &["--set", "walker={width=2,height=2}"]).prints("too narrow for a 2 x 2 walker");
    check("key-behind-door.txt", "body", &[])
        .exits(1)
        .prints("the only `key`, at (5, 1), lies behind the `door` at (3, 1)");
    let cramped = "#########\n#...###.#\n#S.1#1.G#\n#########";
    check(cramped, "body", &["--set", "body.height=24"])
        .prints("the `warp` at (3, 2) leads to (5, 2), where there is no safe room");
    check("boots-on-top.txt", "body", &[]).exits(1).prints("the `boots` at");
}

#[test]
fn a_witness_is_told_as_a_story() {
    let record = check("k.SD.lu1#1G", "walker", &["--json"]).exits(0).json();
    assert_eq!(
        (record["witness"].as_str().unwrap(), story(&record)),
        ("2L 8R", vec!["key", "door", "lever", "warp", "goal"])
    );
    assert_eq!((&record["story"][0]["hand"]["key"], &record["story"][1]["hand"]["key"]), (&1.into(), &Value::Null));
    assert_eq!(story(&check("boots-first.txt", "body", &["--json"]).exits(0).json()), ["boots", "goal"]);
}

#[test]
fn the_way_to_a_dead_end_can_be_replayed() {
    for recipe in ["walker", "body"] {
        let finding = &check("wrong-door.txt", recipe, &["--json"]).exits(1).json()["findings"][0];
        assert!(finding["message"].as_str().unwrap().contains("spends a `key` on the `door`"), "{finding}");
        let [level, recipe] =
            ["wrong-door.txt", &format!("{recipe}.toml")].map(|name| fixture(&format!("things/{name}")));
        let way_there = finding["witness"].as_str().unwrap();
        tileproof(&["replay", &level, way_there, "--recipe", &recipe])
            .exits(1)
            .prints("running")
            .says("spends a `key`");
    }
}

#[test]
fn a_pit_is_one_dead_end_whatever_is_in_hand() {
    let level = "kS.....D.G\n####..####\n####..####\n####..####\n####..####\n##########";
    let record = check(level, "body", &["--json", "--set", "body.edges={left='wall',right='wall'}"]).exits(1).json();
    let places: Vec<_> =
        record["findings"].as_array().unwrap().iter().map(|finding| finding["at"].to_string()).collect();
    assert_eq!(places.len(), std::collections::BTreeSet::from_iter(&places).len(), "{record}");
}

#[test]
fn a_goal_is_floor_until_its_needs_are_met() {
    let with = |goal: &str| check("S.G.$.$", "walker", &["--json", "--set", goal]).json()["witness"].clone();
    let goals =
        ["goal={}", "goal={needs={coin=1}}", "goal={needs={coin='all'}}", "goal={needs={coin=2},anywhere=true}"];
    assert_eq!(goals.map(with), ["2R", "4R 2L", "6R 4L", "6R"]);
    check("S..", "walker", &["--set", "goal.anywhere=true"]).exits(0).prints("every level is won at its spawn");
    for recipe in ["walker", "body"] {
        let ran = check("S..\n###", recipe, &["--set", "goal={needs={coin='all'},anywhere=true}"]);
        ran.exits(1).prints("spawn_on_goal").prints("the goal needs all of these, and the level has none: `coin`");
    }
}

#[test]
fn a_body_collects_many_coins_or_is_proved_not_to() {
    let all = ["--set", "goal.needs.coin=all", "--set", "checks.dead_end=off"];
    let level = |top: &str| format!("{top}\n.\n.\n.\n.\n{0}GS{0}\n{1}", "$.".repeat(10), "#".repeat(42));
    check(&level("."), "body", &all).exits(0).prints("coin x20, goal");
    check(&level("$"), "body", &all)
        .exits(1)
        .prints("impossible: the goal needs every `coin`, and the `coin` at (0, 0)");
}

#[test]
fn copies_of_an_ability_do_not_double_the_states() {
    let level = format!("G\n#\n{}S{}\n{}", ".\n".repeat(8), "j.".repeat(14), "#".repeat(29));
    check(&level, "body", &[]).exits(1).prints("impossible");
}

#[test]
fn walkable_is_checked_in_levels_of_any_source() {
    let folder = Folder::new();
    let tiles =
        "[tiles]\nfloor = { id = 0, shape = 'none', glyph = ',' }\nwater = { id = 1, shape = 'none', glyph = '~' }\n";
    folder.write("joined.txt", "S,,\n~~,\n,,G").write("parted.txt", "S,,\n~~~\n,,G");
    folder.write("joined.csv", "0,0\n1,0").write("parted.csv", "0,1\n1,0");
    folder.write("joined.own.txt", "S.o.\n###.").write("parted.own.txt", "S.#.\n###.");
    for (extension, walkable) in [("txt", "'floor'"), ("csv", "0"), ("own.txt", "'empty', 'pickup'")] {
        let source = format!("generator = {{ kind = 'files', paths = ['joined.{extension}', 'parted.{extension}'] }}");
        let recipe = folder.write("r.toml", format!("{source}\nchecks.walkable = [{walkable}]\n{tiles}"));
        let causes = &recipe.run(&["verify", "r.toml", "--json"]).exits(1).json()["recipes"][0]["causes"];
        assert_eq!(causes["disconnected"]["lowest"], serde_json::json!([2]), "{extension}");
    }
    // A Tiled map has only shapes, and floor and water are of one.
    folder.write("r.toml", format!("generator = {{ kind = 'files', paths = ['parted.csv'] }}\n{tiles}"));
    folder.run(&["generate", "r.toml", "-o", "parted.tmx"]).exits(0);
    let tiled =
        |walkable| folder.run(&["verify", "r.toml", "--set", "generator.paths=['parted.tmx']", "--set", walkable]);
    tiled("checks.walkable=['floor']").exits(1).prints("this file's shapes do not tell from others");
    tiled("checks.walkable=['none']").exits(0);
    let cavern = |walkable| tileproof(&["verify", "cavern", "--seeds", "1..=5", "--set", walkable]);
    cavern("checks.walkable=['empty','crystal']").exits(0);
    cavern("checks.walkable=['moss']").exits(1).prints("disconnected");
}
