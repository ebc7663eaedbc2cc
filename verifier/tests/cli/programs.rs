//! A user's generator as a process, on any system. `import/command.rs` has what needs a Unix shell.

use std::io::Read;
use std::net::TcpListener;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::support::{Folder, json_lines};

const MODES: [&str; 2] = ["run", "serve"];

/// A folder whose `r.toml` runs the Python `start_up` once, and `line` before it prints each seed's level.
fn generator(mode: &str, start_up: &str, line: &str) -> Folder {
    let (seeds, argument) = if mode == "run" { ("sys.argv[1:]", ", '{seed}'") } else { ("sys.stdin", "") };
    let script = format!(
        "import os, subprocess, sys, time\n{start_up}\nfor seed in map(int, {seeds}):\n    \
         level = 'S...G\\n#####\\n'\n    {line}\n    print(level, flush=True)\n"
    );
    let folder = Folder::new();
    let recipe =
        format!("seeds = '1..=3'\n[body]\n[generator]\nkind = 'command'\n{mode} = ['python3', 'g.py'{argument}]");
    folder.write("g.py", script).write("r.toml", recipe);
    folder
}

fn records(folder: &Folder, code: i32, set: &str) -> Vec<Value> {
    json_lines(&folder.run(&["verify", "r.toml", "--jobs", "1", "--each", "-", "--set", set]).exits(code).stdout)
}

#[test]
fn a_level_that_overfills_the_pipe_arrives_whole() {
    let text = format!("S{}G\n", ".".repeat(998)) + &format!("{}\n", "#".repeat(1000)).repeat(300);
    let digest = Folder::new().write("l.txt", &text).run(&["check", "l.txt", "--json"]).json()["digest"].clone();
    for mode in MODES {
        let folder = generator(mode, "", "level = open('l.txt').read()");
        let found = records(folder.write("l.txt", &text), 0, "seeds='1..=8'");
        assert_eq!(found.iter().map(|record| &record["digest"]).collect::<Vec<_>>(), [&digest; 8], "{mode}");
    }
}

#[test]
fn a_fault_is_its_own_seeds_error() {
    let faults = [
        ("os._exit(3)", "crash", "60s"),
        ("time.sleep(600)", "timeout", "5s"),
        ("level = '?#?\\n'", "bad_level", "60s"),
    ];
    for (mode, (fault, kind, timeout)) in MODES.into_iter().flat_map(|mode| faults.map(|fault| (mode, fault))) {
        let line = format!("if seed == 2: print('last words', file=sys.stderr, flush=True); {fault}");
        let found = records(&generator(mode, "", &line), 1, &format!("generator.timeout={timeout}"));
        let verdicts: Vec<_> = found.iter().map(|record| &record["verdict"]).collect();
        assert_eq!(verdicts, ["completable", "error", "completable"], "{mode}: {fault}");
        assert_eq!([&found[1]["cause"]["kind"], &found[1]["stderr"]], [kind, "last words"], "{mode}: {fault}");
    }
}

/// The generator's child holds a connection to this test, which closes only when that child is gone.
#[test]
fn no_descendant_outlives_the_run_even_if_tileproof_is_killed() {
    for (mode, is_killed) in MODES.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let child =
            format!("import socket, time; held = socket.create_connection(('127.0.0.1', {port})); time.sleep(90)");
        let start_up = format!("subprocess.Popen([sys.executable, '-c', {child:?}])");
        let folder = generator(mode, &start_up, "while not os.path.exists('go'): time.sleep(0.01)");
        let arguments = ["verify", "r.toml", "--seeds", "1", "--set", "generator.timeout=60s"];
        let mut running = folder.command(&arguments).stdout(Stdio::null()).spawn().unwrap();
        let (mut held, _) = listener.accept().unwrap();
        if is_killed {
            running.kill().unwrap();
        } else {
            folder.write("go", "");
        }
        assert_eq!(running.wait().unwrap().success(), !is_killed, "{mode}");
        held.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let ending = held.read(&mut [0]).map_err(|cause| cause.kind());
        assert!(matches!(ending, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{mode}, {is_killed}: {ending:?}");
    }
}

#[cfg(windows)]
#[test]
fn a_cmd_script_on_the_path_is_found_without_its_extension() {
    let folder = Folder::new();
    folder.write("bin/maker.cmd", "@echo S...G\r\n@echo #####\r\n").write("bin/maker", "#!/bin/sh\n");
    folder.write("r.toml", "seeds = 1\n[body]\n[generator]\nkind = 'command'\nrun = ['maker', '{seed}']");
    let ran = folder.command(&["verify", "r.toml"]).env("PATH", folder.path("bin")).output().unwrap();
    crate::support::Ran::from(ran).exits(0).prints("1 completable");
}
