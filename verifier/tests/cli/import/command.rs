//! `kind = "command"`, with shell scripts for generators.

use serde_json::Value;

use crate::support::{Folder, Ran, json_lines};

const LEVEL: &str = r"printf '.....\nS...G\n#####\n'";

/// A folder whose `game/r.toml` runs `body` for each seed, as `$seed`, in the way that `mode` names.
fn game(mode: &str, start_up: &str, body: &str) -> Folder {
    let (script, command) = match mode {
        "run" => (format!("seed=$1\n{start_up}\n{body}\n"), r#"run = ["sh", "gen.sh", "{seed}"]"#),
        _ => (format!("{start_up}\nwhile read seed; do\n{body}\necho\ndone\n"), r#"serve = ["sh", "gen.sh"]"#),
    };
    let folder = Folder::new();
    folder.write("game/gen.sh", script);
    folder.write("game/r.toml", format!("seeds = '1..=3'\n[body]\n[generator]\nkind = 'command'\n{command}\n"));
    folder
}

fn verify(folder: &Folder, more: &[&str]) -> (Ran, Vec<Value>) {
    let ran = folder.run(&[&["verify", "game/r.toml", "--jobs", "1", "--each", "each"], more].concat());
    (ran, json_lines(&folder.read("each")))
}

fn clean_digest() -> Value {
    Folder::new().write("l.txt", ".....\nS...G\n#####\n").run(&["check", "l.txt", "--json"]).json()["digest"].clone()
}

/// The record of seed 2, where `fault` is run in place of the level. The seeds around it must pass.
fn fault_of(mode: &str, fault: &str, timeout: &str) -> Value {
    let folder = game(mode, "", &format!("if [ $seed = 2 ]; then {fault}; else {LEVEL}; fi"));
    let (ran, mut records) = verify(&folder, &["--set", &format!("generator.timeout={timeout}")]);
    ran.exits(1);
    let verdicts: Vec<_> = records.iter().map(|record| record["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["completable", "error", "completable"], "{mode}: {fault}\n{records:?}");
    records.swap_remove(1)
}

#[test]
fn run_and_serve_give_the_digest_of_the_file_whatever_the_banner() {
    let banners = [
        "",
        r"printf 'Godot Engine v3.5.2.stable - https://godotengine.org\n \n'",
        r"printf 'Loading.......\n\n==========\nready\n'",
        r"printf '\357\273\277'",
        r"printf 'caf\351 engine\r\n'",
    ];
    let clean = clean_digest();
    for (mode, banner) in ["run", "serve"].into_iter().flat_map(|mode| banners.map(|banner| (mode, banner))) {
        let (ran, records) = verify(&game(mode, banner, LEVEL), &[]);
        ran.exits(0);
        assert!(records.iter().all(|record| record["digest"] == clean), "{mode}: {banner}");
    }
}

#[test]
fn log_lines_and_crlf_around_a_level_change_nothing() {
    let body = r#"echo "making level $seed"; printf '.....\r\nS...G\r\n#####\r\n\r\n'; echo "finished, exiting""#;
    assert_eq!(verify(&game("run", "", body), &[]).1[2]["digest"], clean_digest());
    let body = r#"echo "making level $seed"; printf '.....\r\nS...G\r\n#####\r\n\r'"#;
    assert_eq!(verify(&game("serve", "", body), &[]).1[2]["digest"], clean_digest());
}

#[test]
fn a_banner_that_looks_like_a_level_can_be_named() {
    for mode in ["run", "serve"] {
        let folder = game(mode, r"printf -- '-----\n\n{ engine }\n--- go\n'", LEVEL);
        verify(&folder, &[]).0.exits(1);
        assert_eq!(verify(&folder, &["--set", "generator.banner_end=- go"]).1[0]["digest"], clean_digest());
    }
}

#[test]
fn json_is_an_answer_and_must_be_for_its_seed() {
    let json = |seed| format!(r#"echo '{{"seed":'{seed}',"grid":[[-1,-1],[0,0]],"spawn":[0,0],"goal":[1,0]}}'"#);
    for mode in ["run", "serve"] {
        verify(&game(mode, "echo starting engine", &json("$seed")), &[]).0.exits(0);
    }
    verify(&game("serve", "", &json("1")), &[]).0.exits(1).prints("it is for seed 1");
}

#[test]
fn each_fault_is_its_own_seeds_error() {
    let faults = [
        ("exit 3", "crash"),
        ("kill -KILL $$", "crash"),
        ("yes", "flood"),
        ("yes '#####'", "flood"),
        ("cat /dev/zero", "flood"),
        (r"printf '..?..\nS...G\n#####\n'", "bad_level"),
        (r"printf '?????\nS...G\n#####\n'", "bad_level"),
        (r"printf 'S...G\n#####\n##X##\n'", "bad_level"),
        (r"printf 'S.\377.G\n#####\n'", "bad_level"),
        ("echo this is no level", "bad_level"),
        (r#"echo '{"grid":[[0,'"#, "bad_level"),
    ];
    for mode in ["run", "serve"] {
        for (fault, kind) in faults {
            let record = fault_of(mode, &format!("echo last words >&2; {fault}"), "60s");
            assert_eq!(record["cause"]["kind"], kind, "{mode}: {fault}");
            assert_eq!(record["stderr"], "last words", "{mode}: {fault}");
        }
    }
    assert_eq!(fault_of("run", &format!("{LEVEL}; exit 1"), "60s")["cause"]["kind"], "crash");
    assert_eq!(fault_of("run", "true", "60s")["cause"]["message"], "the program printed no level");
    assert_eq!(fault_of("serve", r"printf 'S...G\n\n#####\n'", "60s")["cause"]["kind"], "bad_level");
}

#[test]
fn a_hang_times_out_even_with_its_pipes_closed() {
    for (mode, fault) in [("serve", "sleep 600"), ("run", "exec sleep 600 >&- 2>&-")] {
        assert_eq!(fault_of(mode, fault, "2s")["cause"]["kind"], "timeout");
    }
}

#[test]
fn an_answer_that_was_not_asked_for_is_an_error_whenever_it_comes() {
    let json = r#"echo '{"grid":[[-1,-1],[0,0]],"spawn":[0,0],"goal":[1,0]}'"#;
    for (level, jobs) in [(LEVEL, "1"), (LEVEL, "2"), (json, "1")] {
        // At once; so late that it passes for the next seed's, with the last answer slow to come; and after the last seed.
        for body in [
            format!("{level}; if [ $seed = 1 ]; then echo; {level}; fi"),
            format!("sleep 0.1; {level}; if [ $seed = 1 ]; then echo; sleep 0.1; {level}; fi"),
            format!("[ $seed = 3 ] && sleep 1; {level}; if [ $seed = 1 ]; then echo; sleep 0.1; {level}; fi"),
            format!("{level}; if [ $seed = 3 ]; then echo; sleep 0.1; {level}; fi"),
        ] {
            let ran = game("serve", "", &body).run(&["verify", "game/r.toml", "--jobs", jobs]);
            ran.exits(1).prints("1 error").prints("printed a level that was not asked for");
        }
    }
}

#[test]
fn every_command_minds_an_answer_that_is_left_over_and_none_a_farewell() {
    for (farewell, exit) in [
        (&*format!("{LEVEL}; echo"), 1),
        (LEVEL, 1),
        (r"printf '..\n##\n'", 1),
        (r#"printf '{"grid": [[0]]}'"#, 1),
        ("echo that was all; echo", 0),
        (r#"echo '{"levels_made": 3}'"#, 0),
        ("echo -----; echo made 3 levels; echo -----; echo", 0),
    ] {
        let folder = game("serve", &format!("bye() {{ {farewell}; }}; trap bye EXIT"), LEVEL);
        for command in ["verify", "hash", "bench", "generate", "explain"] {
            folder.run(&[command, "game/r.toml"]).exits(exit);
        }
    }
}

#[test]
fn blank_first_rows_of_ids_are_part_of_a_programs_level() {
    for (mode, between) in [("run", ","), ("serve", ","), ("run", r"\t"), ("serve", r"\t")] {
        let folder = game(mode, "", &r"printf ',,\n,0,\n0,0,0\n'".replace(',', between));
        assert_eq!(folder.run(&["generate", "game/r.toml", "-f", "shapes"]).exits(0).stdout, "...\n.#.\n###\n");
    }
}

#[test]
fn a_program_that_never_answers_is_given_up_on() {
    let never = |arguments: &[&str]| {
        let sets = ["game/r.toml", "--seeds", "1..=100000", "--set", "generator.timeout=200ms"];
        game("serve", "", "sleep 600")
            .run(&[arguments, &sets].concat())
            .exits(4)
            .says("all timed out, so the rest are not tried")
    };
    never(&["verify", "--out", "run.out"]).prints("of 100,000 seeds").prints("failed: timeout in");
    never(&["hash"]).says("seed 1 gave timeout");
    never(&["bench"]);
    let folder = game("serve", "", &format!("[ $seed -gt 1 ] && sleep 600; {LEVEL}"));
    let (ran, records) = verify(&folder, &["--seeds", "1..=5", "--set", "generator.timeout=1s"]);
    assert_eq!((ran.code, records.len()), (Some(1), 5));
}

#[cfg(target_os = "linux")]
#[test]
fn seeds_that_a_schedulers_signal_cut_off_are_not_done() {
    // The generator hears of it first, or last; and it dies of it, or ends as if it had finished.
    let stops = [
        "kill $PPID; kill $$",
        "(setsid sh -c \"sleep 0.2; kill $PPID\" &) >&- 2>&-; sleep 0.05; kill $$",
        "kill $PPID; exit 0",
    ];
    for (mode, stop) in ["run", "serve"].into_iter().flat_map(|mode| stops.map(|stop| (mode, stop))) {
        let folder =
            game(mode, "", &format!("if [ $seed = 7 ] && [ ! -e stopped ]; then touch stopped; {stop}; fi; {LEVEL}"));
        let run = ["verify", "game/r.toml", "--json", "--seeds", "1..=12", "--out", "run.out", "--passing", "passing"];
        assert_eq!(folder.run(&run).exits(4).json()["recipes"][0]["failed"], 0, "{mode}: {stop}");
        assert_eq!(folder.run(&run).exits(0).json()["recipes"][0]["passed"], 12, "{mode}: {stop}");
        assert_eq!(folder.read("passing").lines().count(), 12);
    }
    assert_eq!(fault_of("serve", "kill $$", "60s")["cause"]["kind"], "crash");
}

#[test]
fn only_the_tail_of_standard_error_is_kept() {
    let tail = fault_of("serve", "seq 100000 >&2; exit 1", "60s")["stderr"].as_str().unwrap().to_owned();
    assert!(tail.ends_with("99999\n100000") && tail.len() < 200, "{tail}");
}

#[test]
fn a_server_is_started_once_and_may_finish_its_work() {
    let folder = game("serve", "echo up >> log; trap 'echo down >> log' EXIT", LEVEL);
    verify(&folder, &["--seeds", "1..=50"]).0.exits(0);
    assert_eq!(folder.read("game/log"), "up\ndown\n");
}

#[test]
fn arguments_meet_no_shell_and_seeds_have_64_bits() {
    let folder = game("run", "", &format!("printf %s \"$1\" > seen; {LEVEL}"));
    let run = r#"generator.run=["sh", "gen.sh", "$HOME * {seed}; echo"]"#;
    verify(&folder, &["--set", run, "--seeds", "18446744073709551615"]).0.exits(0);
    assert_eq!(folder.read("game/seen"), "$HOME * 18446744073709551615; echo");
}

#[test]
fn a_program_that_cannot_run_is_bad_input() {
    let folder = game("run", "", LEVEL);
    for (words, cause) in [
        ("[]", "name a program"),
        ("['no-such-program']", "on PATH"),
        ("['sh gen.sh']", "no shell is used"),
        ("['gen.sh']", "write `./gen.sh`"),
        ("['./gen.sh']", "not executable"),
    ] {
        folder.run(&["verify", "game/r.toml", "--set", &format!("generator.run={words}")]).exits(2).says(cause);
    }
    folder.write("game/r.toml", folder.read("game/r.toml") + "serve = ['false']");
    folder.run(&["verify", "game/r.toml"]).exits(2).says("not both");
}
