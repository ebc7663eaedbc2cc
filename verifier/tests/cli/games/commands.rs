//! A game under the commands other than `verify`.

use serde_json::{Value, json};

use super::{corridor, records, run};

#[test]
fn explain_draws_the_route_or_all_that_was_reached() {
    let folder = corridor();
    run(&folder, "explain r.toml -o won.png", &[]).exits(0).prints("* route").prints(" ticks, 0.2 s)");
    let lost = run(&folder, "explain r.toml --seeds 3 -o lost.png", &["pit=4"]).exits(1);
    lost.prints("the character got as far as (")
        .prints("X where progress ends")
        .prints(". reached")
        .prints("####^^^^#####");
    assert!(folder.path("won.png").exists() && folder.path("lost.png").exists());
}

#[test]
fn a_game_without_a_level_is_drawn_wherever_it_is() {
    let folder = corridor();
    let explain = |shift| run(&folder, "explain r.toml -o out.png", &["shows=false", "pit=4", shift]).exits(1);
    assert!(!explain("shift=0").prints("   1 S").stdout.contains("counted from"));
    explain("shift=-700").prints("cells are counted from the game's cell (-701, 0)").prints("   1  S");
    explain("shift=1e300").prints("undecided");
    run(&folder, "verify r.toml --html page.html", &["shift=-1e300"]).exits(0);
}

#[test]
fn replay_plays_a_witness_and_writes_and_compares_its_path() {
    let folder = corridor();
    let witness = records(&folder, 0, &[])[1]["witness"].as_str().unwrap().to_owned();
    run(&folder, "replay r.toml --seeds 2", &[]).exits(0).says(&witness).prints("goal 12");
    run(&folder, &format!("replay r.toml --seeds 2 {witness} --export out.json"), &[]).exits(0);
    let export: Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    assert_eq!((&export["inputs"], &export["ticks"][12]["x"]), (&json!(witness), &json!(12.0)));
    run(&folder, "replay r.toml --seeds 3 1:right+jump 9:right --export out.csv --trace", &[])
        .exits(1)
        .prints("3,3.0000,0.0000\n4,4.0000,1.0000\ndead 4");
    assert!(
        folder
            .read("out.csv")
            .starts_with("tick,\"button_left\",\"button_right\",\"button_jump\",x,y\n0,0,0,0,0,1\n1,0,1,1,1,0\n")
    );
    run(&folder, "replay r.toml --seeds 3 1:right+jump 9:right --against out.csv", &[])
        .exits(0)
        .prints("5 ticks agree");
    run(&folder, "replay r.toml --seeds 3 9:right --against out.csv", &[])
        .exits(1)
        .prints("tick 1 differs")
        .prints("buttons right");
    run(&folder, "replay r.toml 9:right", &[]).exits(2).says("choose one with --seeds");
    run(&folder, "replay r.toml --seeds 1 9R", &[]).exits(2).says("such as 12:left");
    run(&folder, "replay r.toml --seeds 2 1:right", &["fault=crash"]).exits(1).prints("| the last words");
}

#[test]
fn sweep_reaches_the_games_settings() {
    let ran = run(&corridor(), "sweep r.toml --vary game.settings.pit=3..=4 --json", &["state=exact"]).exits(0);
    let passed: Vec<_> =
        ran.stdout.match_indices("\"passed\":").map(|(at, key)| &ran.stdout[at + key.len()..][..1]).collect();
    assert_eq!(passed, ["3", "0"], "{}", ran.stdout);
}

#[test]
fn the_page_and_junit_show_a_games_seeds() {
    let folder = corridor();
    run(&folder, "verify r.toml --html page.html --junit junit.xml", &["pit=4"]).exits(1);
    assert_eq!(folder.read("page.html").matches("data-route=").count(), 3);
    assert!(folder.read("junit.xml").contains("reachability") && folder.read("junit.xml").contains("no win in"));
}

#[test]
fn the_ticks_of_a_game_are_counted_work() {
    let folder = corridor();
    run(&folder, "bench r.toml --baseline baseline.json --save", &[]).exits(0);
    run(&folder, "bench r.toml --baseline baseline.json", &[]).exits(0);
    run(&folder, "bench r.toml --baseline baseline.json", &["pit=4"]).exits(3).prints("ticks");
}

#[test]
fn the_adapters_test_names_the_first_tick_that_differs() {
    let folder = corridor();
    let sound = run(&folder, "adapter r.toml --json", &["state=exact"]).exits(0).json();
    assert!(["repeatable", "load", "state"].iter().all(|test| sound[test]["agreed"].as_u64() > Some(9)), "{sound}");
    assert!(sound["ticks_a_second"]["exploring"].as_u64() > Some(0));
    run(&folder, "adapter r.toml", &["saves=false"]).exits(0).prints("cannot save").prints("gives none");
    run(&folder, "adapter r.toml", &["fault=drift"])
        .exits(1)
        .prints("repeatable  failed: seed 2: in a new process, tick 3 differs");
    run(&folder, "adapter r.toml", &["fault=forgets"]).exits(1).prints("load        failed: seed 2: tick ");
    run(&folder, "adapter r.toml", &["state=rough"]).exits(1).prints("state       failed: seed 1: ");
    run(&folder, "adapter r.toml", &["fault=crash"]).exits(1).prints("seed 2: crash").prints("| the last words");
    run(&folder, "adapter hills", &[]).exits(2).says("there is no [game] table");
}

#[cfg(unix)]
#[test]
fn a_signal_stops_a_long_seed_at_once_and_the_run_resumes() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = corridor();
    let game = folder.read("corridor.py");
    // Seed 3 cannot be won while `hard` exists, and says when it is being played.
    let hard = "        if seed == 3 and os.path.exists('hard'):\n            pit = range(4, 9)\n            open('playing', 'a').write('x')\n        end = ";
    folder.write("corridor.py", game.replace("        end = ", hard)).write("hard", "");
    let words =
        "verify r.toml --jobs 1 --out out.bin --json --set game.ticks=1000000000 --set game.settings.shows=false";
    let words: Vec<_> = words.split(' ').collect();
    let child = folder
        .command(&words)
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    // The first start only samples its map.
    while std::fs::read(folder.path("playing")).map_or(true, |marks| marks.len() < 2) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let stopped = crate::support::Ran::from(child.wait_with_output().unwrap()).exits(4).json();
    assert_eq!(stopped["recipes"][0]["verdicts"], json!({ "completable": 2 }));
    std::fs::remove_file(folder.path("hard")).unwrap();
    let resumed = folder.run(&words).exits(0).says("2 seeds already done").json();
    assert_eq!(resumed["recipes"][0]["verdicts"], json!({ "completable": 3 }));
}
