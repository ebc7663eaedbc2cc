//! `tileproof replay`, and the `[body]` table.

use serde_json::Value;

use crate::support::{Folder, corpus, fixture, tileproof};

const WINS: &str = "14R 20RJ 26R";

fn pit() -> Folder {
    let folder = Folder::new();
    folder.write("pit.txt", "S....G\n##..##\n");
    folder
}

/// The heights of the feet above the floor, tick by tick.
fn heights(inputs: &str, sets: &[&str]) -> Vec<f64> {
    let mut arguments = vec!["replay", "pit.txt", inputs, "--trace"];
    arguments.extend(sets.iter().flat_map(|&set| ["--set", set]));
    let stdout = pit().run(&arguments).exits(1).stdout;
    stdout.lines().filter_map(|line| Some(16.0 - line.split(',').nth(2)?.parse::<f64>().unwrap())).collect()
}

#[test]
fn only_a_win_exits_0() {
    let folder = pit();
    folder.run(&["replay", "pit.txt", WINS]).exits(0).prints("goal 43\n");
    folder.run(&["replay", "pit.txt", "60R"]).exits(1).prints("dead ");
    let trace = folder.run(&["replay", "pit.txt", "2R", "--trace", "--nudge", "-0.5"]).exits(1).stdout;
    assert_eq!(trace, "1,7.7222,16.0000\n2,8.2778,16.0000\nrunning 2\n");
    folder.write("keys.txt", "\u{feff}14R\r\n20RJ 26R\r\n").run(&["replay", "pit.txt", "@keys.txt"]).exits(0);
}

#[test]
fn without_inputs_it_plays_a_witness_for_the_given_body() {
    let wall = fixture("levels/wall-4-double-jump.txt");
    tileproof(&["replay", &wall, "--set", "body.air_jumps=1"]).exits(0).prints("goal ").says("witness: ");
    pit().write("no-goal.txt", "S.\n##").run(&["replay", "no-goal.txt"]).exits(1).prints("impossible: ");
}

#[test]
fn the_first_tick_that_differs_from_a_game_is_named() {
    let folder = pit();
    folder.write("same.csv", folder.run(&["replay", "pit.txt", WINS, "--trace"]).stdout);
    let against = |more: &[&str]| folder.run(&[&["replay", "pit.txt", WINS, "--against", "same.csv"], more].concat());
    against(&[]).exits(0).prints("43 ticks agree");
    against(&["--set", "body.jump_speed=306"]).exits(1).prints("tick 15 differs by (+0.0000, +0.1000) px");
    against(&["--nudge", "0.25"]).exits(1).prints("tick 1 differs by (-0.2500").says("no row agrees");
    against(&["--nudge", "0.25", "--tolerance", "0.3"]).exits(0);
    folder.write("same.csv", "900,1,1\n");
    against(&[]).exits(4).says("nothing was compared");
    folder.write("same.csv", "1,1,1\n2,1,?\n");
    against(&[]).exits(2).says("same.csv: line 2: y is `?`");
}

#[test]
fn an_export_holds_each_ticks_buttons_and_position() {
    let folder = pit();
    for file in ["run.csv", "run.JSON"] {
        folder.run(&["replay", "pit.txt", WINS, "--export", file]).exits(0);
    }
    assert!(
        folder.read("run.csv").starts_with("tick,left,right,jump,down,up,x,y\n0,0,0,0,0,0,8.0000,16.0000\n1,0,1,0,")
    );
    folder.run(&["replay", "pit.txt", WINS, "--against", "run.csv"]).exits(0).prints("44 ticks agree");
    let run: Value = serde_json::from_str(&folder.read("run.JSON")).unwrap();
    assert_eq!((&run["outcome"], &run["inputs"], &run["hz"]), (&"goal".into(), &WINS.into(), &60.into()));
    let ticks = run["ticks"].as_array().unwrap();
    assert_eq!((ticks.len(), &ticks[14]["jump"], &ticks[15]["jump"]), (44, &false.into(), &true.into()));
    assert_eq!(ticks[15]["y"], 11.2778);
}

#[test]
fn an_export_overwrites_nothing_that_was_read() {
    let folder = pit();
    folder.write("keys.txt", WINS).write("r.toml", "[body]\n").write("game.csv", "1,8.2222,16\n");
    folder.run(&["generate", "platformer", "--seeds", "4,9", "-o", "two.json"]).exits(0);
    let reading = ["@keys.txt", "--recipe", "r.toml", "--against", "game.csv", "--export"];
    for file in ["./pit.txt", "keys.txt", "r.toml", "game.csv"] {
        folder.run(&[&["replay", "pit.txt"], &reading[..], &[file]].concat()).exits(2).says("will not write over");
    }
    folder
        .run(&["replay", "two.json#9", "--recipe", "platformer", "--export", "two.json"])
        .exits(2)
        .says("will not write over");
}

#[test]
fn one_level_of_several_is_named_after_its_file() {
    let folder = Folder::new();
    folder.run(&["generate", "platformer", "--seeds", "4,9", "-o", "two.json"]).exits(0);
    folder.run(&["replay", "two.json#9", "--recipe", "platformer"]).exits(0);
    folder.run(&["replay", "two.json", "--recipe", "platformer"]).exits(2).says("two.json#");
}

#[test]
fn a_jump_can_be_given_by_its_height_and_time() {
    let path = heights("1- 60J", &["body.jump_height=64", "body.time_to_apex=0.4"]);
    let peak = (0..path.len()).max_by(|&a, &b| path[a].total_cmp(&path[b])).unwrap();
    assert!(peak == 24 && (64.0..64.01).contains(&path[peak]), "{path:?}");
}

#[test]
fn the_mario_like_body_clears_a_wall_of_4_but_not_one_of_6_or_a_pit_of_12() {
    let wall = |tiles: usize| {
        format!("{}.........##\n{}###########\n", "...........\n".repeat(8), ".........##\n".repeat(tiles - 1))
    };
    let pit = |tiles: usize| {
        format!("{}#########{}##\n", format!("{}\n", ".".repeat(11 + tiles)).repeat(8), ".".repeat(tiles))
    };
    let (folder, mario) = (Folder::new(), fixture("bodies/mario.toml"));
    let replay = |level: String| folder.write("level.txt", level).run(&["replay", "level.txt", "--recipe", &mario]);
    replay(wall(4)).exits(0);
    replay(pit(6)).exits(0);
    replay(wall(6)).exits(1).prints("impossible: ");
    replay(pit(12)).exits(1).prints("impossible: ");
}

#[test]
#[ignore = "needs TILEPROOF_CORPUS"]
fn the_mario_like_body_completes_the_vglc_levels() {
    let (mario, legend) = (fixture("bodies/mario.toml"), format!("import.legend={}", corpus("vglc/smb.json")));
    for name in ["1-1", "1-2", "1-3", "4-1", "8-1"] {
        let level = corpus(&format!("vglc/mario-{name}.txt"));
        let ran = tileproof(&["replay", &level, "--recipe", &mario, "--set", &legend]).exits(0).prints("goal ");
        assert_eq!(ran.stderr.contains("left out: `E`"), std::fs::read_to_string(level).unwrap().contains('E'));
    }
    // Its leftmost ground is the top of a wall, from which the roof is an easy way.
    let underground = ["--set", &legend, "--set", "import.spawn=[1, 12]"];
    tileproof(&[&["replay", &corpus("vglc/mario-1-2.txt"), "--recipe", &mario], &underground[..]].concat()).exits(0);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = pit();
    folder.write("nobody.txt", "..G\n###");
    let refuses = |arguments: &[&str], cause| _ = folder.run(&[&["replay"], arguments].concat()).exits(2).says(cause);
    refuses(&["pit.txt", "3R 4X"], "input word 2, \"4X\"");
    refuses(&["pit.txt", "99999999999999999999R"], "past the limit of 16777216 ticks");
    refuses(&["pit.txt", " "], "the inputs are empty");
    refuses(&["pit.txt", "3R", "--nudge", "inf"], "--nudge: must be");
    refuses(&["nobody.txt", "3R"], "nobody.txt: the level has no spawn");
    for (table, cause) in [
        ("run_sped = 1", "did you mean `run_speed`?"),
        ("gravity = -9.8", "must be above 0"),
        ("jump_height = 48\njump_speed = 300", "give only one of the two"),
        ("time_to_apex = 0.3", "give `jump_height` with it"),
    ] {
        folder.write("r.toml", format!("[body]\n{table}\n"));
        folder.run(&["replay", "pit.txt", "3R", "--recipe", "r.toml"]).exits(2).says("r.toml:2:").says(cause);
    }
}

#[test]
fn a_witness_can_be_pasted_without_quotes() {
    let level = fixture("levels/pit-2.txt");
    let played =
        |inputs: &[&str]| Folder::new().run(&[&["replay", &level, "--trace"], inputs].concat()).exits(0).stdout;
    assert_eq!(played(&["48R", "4RJ", "36R"]), played(&["48R 4RJ 36R"]));
}
