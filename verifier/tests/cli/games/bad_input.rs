//! Games that break the protocol, and recipes that make no sense.

use super::{CONNECT, RECIPE, corridor, records, run, verdicts};

#[test]
fn a_fault_is_that_seeds_error_with_its_stderr() {
    let faults = [
        ("crash", "crash", if cfg!(windows) { "exit code: 3" } else { "exit status: 3" }),
        ("hang", "timeout", "no answer within 3s"),
        ("flood", "flood", "64 MiB"),
        ("log", "bad_answer", "printed `loading...`, which is no answer"),
        ("twice", "bad_answer", "each request once"),
        ("empty", "bad_answer", "needs `path` and `outcome`"),
        ("nan", "bad_answer", "must be finite"),
        ("short", "bad_answer", "one point for each tick"),
        ("long", "bad_answer", "one point for each tick"),
        ("error", "game_error", "no such \x1b level"),
    ];
    for (transport, (fault, kind, message)) in
        ["game.hz=60", CONNECT].into_iter().flat_map(|way| faults.map(|it| (way, it)))
    {
        let (folder, timeout) = (corridor(), if fault == "hang" { "game.timeout=3s" } else { "game.timeout=60s" });
        let found = records(&folder, 1, &[transport, timeout, &format!("fault='{fault}'")]);
        assert_eq!(verdicts(&found), ["completable", "error", "completable"], "{fault}: {found:?}");
        let (cause, stderr) = (&found[1]["cause"], found[1]["stderr"].as_str().unwrap());
        assert!(cause["kind"] == kind && cause["message"].as_str().unwrap().contains(message), "{fault}: {cause}");
        assert!(stderr.contains("the last words"), "{fault}: {stderr}");
        if ["crash", "hang"].contains(&fault) && cfg!(target_os = "linux") {
            let is_alive =
                |pid| std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
            assert!(!folder.read("pids").split_whitespace().any(is_alive), "{fault}");
        }
    }
}

#[test]
fn endless_logs_are_a_flood_and_an_errors_text_stays_text() {
    let folder = corridor();
    assert_eq!(records(&folder, 1, &["fault=flood logs", "game.timeout=60s"])[1]["cause"]["kind"], "flood");
    run(&folder, "verify r.toml", &["fault=error"]).exits(1).prints("no such \\u{1b} level");
}

#[test]
fn a_win_that_does_not_repeat_and_a_state_that_hides_something_are_errors() {
    let folder = corridor();
    let cause = records(&folder, 1, &["fault=drift"])[1]["cause"].clone();
    assert!(
        cause["kind"] == "not_repeatable" && cause["message"].as_str().unwrap().contains(" differs, at ("),
        "{cause}"
    );
    assert_eq!(records(&folder, 1, &["state=rough", "pit=4"])[0]["cause"]["kind"], "inexact_state");
}

#[test]
fn a_connection_without_the_token_is_dropped() {
    let sets = [&CONNECT.replace("polite", "stranger"), "game.timeout=3s"];
    let ran = run(&corridor(), "verify r.toml --seeds 1", &sets).exits(1);
    ran.prints("did not connect within 3s").prints("without the token").prints("| a log on standard output");
}

#[test]
fn requests_and_answers_that_are_larger_than_a_pipe_do_not_block_each_other() {
    let folder = corridor();
    folder.write(
        "r.toml",
        format!("{RECIPE}[game.settings]\nsaves = false\npadding = 200000\nballast = '{}'", "x".repeat(200_000)),
    );
    run(&folder, "verify r.toml --seeds 1", &["pit=4", "state=exact"]).exits(1).prints("1 impossible");
}

#[test]
fn a_banner_that_looks_like_an_answer_can_be_named() {
    let folder = corridor();
    folder.write("corridor.py", folder.read("corridor.py").replace("Some Engine 1.0", "{engine}\\nready"));
    assert_eq!(records(&folder, 1, &[])[0]["cause"]["kind"], "bad_answer");
    records(&folder, 0, &["game.banner_end=ready"]);
}

#[test]
fn a_senseless_recipe_is_refused_at_its_key() {
    let folder = corridor();
    for (set, message) in [
        ("game.controls=[]", "game.controls: name the buttons"),
        ("game.controls=['left']", "game.controls.0: expected a list"),
        ("game.controls=[['a'], ['b', 'a']]", "game.controls.1.1: this button is listed twice"),
        ("game.cell=0", "game.cell: must be a number above 0"),
        ("game.cell=nan", "game.cell: must be a number above 0"),
        ("game.ticks=0", "game.ticks: must be at least 1"),
        ("game.hz=0", "game.hz: must be from 1"),
        ("game.tick=5", "did you mean `ticks`?"),
        ("game.serve=[]", "game.serve: name a program"),
        ("game.serve=['python3', '{seed}']", "told each seed by `start`"),
        ("game.serve=['python3', '{port}']", "only `connect` takes"),
        ("game.connect=['python3', '{port}']", "must hold {port} and {token}"),
        ("speeds=[1, inf]", "game.settings.speeds.1: JSON cannot carry this number"),
        ("body.width=9", "body: with a [game]"),
        ("checks.unreachable_pickup=deny", "checks.unreachable_pickup: this is for a [body] or a [walker]"),
    ] {
        run(&folder, "verify r.toml", &[set]).exits(2).says(message);
    }
    run(&folder, "verify hills", &["checks.lost_witness=warn"]).exits(2).says("is for a [game]");
    folder.write("l.txt", "S.G\n###");
    run(&folder, "check l.txt --recipe r.toml", &[]).exits(2).says("makes its own levels");
}
