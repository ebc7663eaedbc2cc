//! `tileproof replay --fit`

use crate::support::{Folder, Ran, fixture, tileproof};

const JUMP: &str = "14R 20RJ 26R";

/// With `game.csv`, the trace of `inputs` for a body with these settings.
fn recorded(level: &str, inputs: &str, body: &str) -> Folder {
    let folder = Folder::new();
    folder.write("level.txt", level).write("game.toml", format!("[body]\n{body}"));
    folder.write("game.csv", folder.run(&["replay", "level.txt", inputs, "--recipe", "game.toml", "--trace"]).stdout);
    folder
}

fn pit(body: &str) -> Folder {
    recorded("S....G\n##..##\n", JUMP, body)
}

fn fit(folder: &Folder, inputs: &str, more: &[&str]) -> Ran {
    folder.run(&[&["replay", "level.txt", inputs, "--against", "game.csv", "--fit"], more].concat())
}

/// Rewrites each row of `game.csv`.
fn edit(folder: &Folder, change: impl Fn(u32, f64, f64) -> (f64, f64)) {
    let row = |line: &str| {
        let [tick, x, y] = line.split(',').collect::<Vec<_>>()[..] else { return None };
        let (x, y) = change(tick.parse().unwrap(), x.parse().unwrap(), y.parse().unwrap());
        Some(format!("{tick},{x},{y}\n"))
    };
    folder.write("game.csv", folder.read("game.csv").lines().filter_map(row).collect::<String>());
}

#[track_caller]
fn gives(ran: &Ran, settings: &[(&str, f64)]) {
    let table: toml::Table = ran.stdout.parse().unwrap();
    for &(key, value) in settings {
        assert_eq!(table["body"][key].clone().try_into(), Ok(value), "{key}:\n{}", ran.stdout);
    }
}

#[test]
fn the_table_is_a_recipe_that_agrees_with_the_trace() {
    let folder = pit("jump_speed = 306\nrun_speed = 125\ngravity = 950");
    let ran = fit(&folder, JUMP, &[]).exits(0).prints("within the tolerance of 0.05").prints("# was 300");
    gives(&ran, &[("jump_speed", 306.0), ("run_speed", 125.0), ("gravity", 950.0), ("air_accel", 800.0)]);
    assert_eq!(fit(&folder, JUMP, &[]).stdout, ran.stdout);
    folder.write("fitted.toml", ran.stdout);
    folder.run(&["replay", "level.txt", JUMP, "--against", "game.csv", "--recipe", "fitted.toml"]).exits(0);
}

#[test]
fn what_the_trace_does_not_tell_is_left_and_listed() {
    let folder = recorded("S.....\n######\n", "20R", "hz = 50\nrun_speed = 90\njump_speed = 400");
    let sets = ["--set", "body.hz=50", "--set", "body.jump_speed=222", "--set", "body.edges.left=wall"];
    let ran = fit(&folder, "20R", &sets).exits(0).prints("edges = { left = \"wall\", right = \"open\"");
    gives(&ran, &[("hz", 50.0), ("run_speed", 90.0), ("jump_speed", 222.0)]);
    let (told, untold) = ran.stdout.split_once("does not tell").unwrap();
    assert!(told.contains("run_speed") && untold.contains("jump_speed = 222       # a full jump"), "{}", ran.stdout);
}

#[test]
fn a_trace_from_godot_gives_its_characters_settings() {
    let [level, inputs, trace] =
        ["course.txt", "inputs.txt", "godot-3.csv"].map(|name| fixture(&format!("fit/{name}")));
    let ran = tileproof(&["replay", &level, &format!("@{inputs}"), "--against", &trace, "--fit"]);
    gives(&ran, &[("run_speed", 120.0), ("gravity", 900.0), ("fall_gravity", 900.0), ("jump_speed", 285.0)]);
    gives(&ran, &[("jump_cut", 1.0), ("ground_accel", 1e5), ("air_decel", 1e5), ("climb_speed", 60.0)]);
    ran.exits(1).says("the margin that an engine keeps").says("agree with --tolerance 0.");
}

#[test]
fn a_log_of_the_boxs_centre_is_pointed_out() {
    let folder = pit("jump_speed = 306");
    edit(&folder, |_, x, y| (x, y - 7.0));
    let ran = fit(&folder, JUMP, &[]).exits(1).says("-7.00) px").says("the box's bottom edge");
    gives(&ran, &[("jump_speed", 306.0)]);
}

#[test]
fn a_row_that_no_body_matches_is_named_and_bends_no_setting() {
    let folder = pit("jump_speed = 306");
    edit(&folder, |tick, x, y| (if tick == 30 { x + 3.0 } else { x }, y));
    let ran = fit(&folder, JUMP, &[]).exits(1).prints("3.0000 px, at tick 30: more than").prints("trace at tick 30");
    gives(&ran, &[("jump_speed", 306.0), ("run_speed", 110.0), ("air_accel", 800.0)]);
}

#[test]
fn what_cannot_be_fitted_is_refused() {
    let folder = pit("");
    folder.write("walker.toml", "[walker]\n").write("own.toml", "[game]\nserve = ['python3']\ncontrols = [[\"a\"]]\n");
    fit(&folder, JUMP, &["--recipe", "walker.toml"]).exits(2).says("the recipe has a [walker]");
    fit(&folder, JUMP, &["--recipe", "own.toml"]).exits(2).says("the recipe has a [game]");
    folder.run(&["replay", "own.toml", "3:a", "--against", "game.csv", "--fit"]).exits(2).says("with a [game]");
    folder.run(&["replay", "level.txt", "--against", "game.csv", "--fit"]).exits(2).says("needs the inputs");
    folder.run(&["replay", "level.txt", JUMP, "--fit"]).exits(2).says("--against");
    fit(&folder, JUMP, &["--trace"]).exits(2).says("cannot be used with");
    folder.write("game.csv", "4000,8,16\n");
    fit(&folder, JUMP, &[]).exits(4).says("game.csv: nothing was compared");
    fit(&folder, "5000-", &[]).exits(2).says("only the first 3600 ticks");
    folder.write("level.txt", "S.kG\n####\n").write("keys.toml", "[things]\nkey = { glyph = \"k\", gives = \"key\" }");
    fit(&folder, JUMP, &["--recipe", "keys.toml"]).exits(2).says("level.txt: --fit plays the body alone");
}
