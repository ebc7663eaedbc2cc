//! `[game]`, with `corridor.py` for the game.

mod bad_input;
mod commands;
mod examples;
mod in_process;
mod verdicts;

use serde_json::Value;

use crate::support::{Folder, Ran, json_lines};

const RECIPE: &str = r#"
seeds = "1..=3"

[game]
serve = ["python3", "corridor.py"]
controls = [["left", "right"], ["jump"]]
ticks = 5000
"#;

const CONNECT: &str = r#"game.connect=["python3", "corridor.py", "{port}", "{token}", "polite"]"#;

/// A folder with the game and its recipe, `r.toml`.
fn corridor() -> Folder {
    let folder = Folder::new();
    folder.write("corridor.py", include_str!("corridor.py")).write("r.toml", RECIPE);
    folder
}

/// `command` is split at spaces. Each of `sets` is for `--set`, with `game.settings.` before a key that has no dot.
fn run(folder: &Folder, command: &str, sets: &[&str]) -> Ran {
    let is_own = |set: &str| !set.split('=').next().unwrap().contains('.');
    let sets = sets.iter().map(|set| format!("--set={}{set}", if is_own(set) { "game.settings." } else { "" }));
    let words: Vec<_> = command.split(' ').map(String::from).chain(sets).collect();
    folder.run(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

fn records(folder: &Folder, code: i32, sets: &[&str]) -> Vec<Value> {
    json_lines(&run(folder, "verify r.toml --jobs 1 --each -", sets).exits(code).stdout)
}

fn verdicts(records: &[Value]) -> Vec<&str> {
    records.iter().map(|record| record["verdict"].as_str().unwrap()).collect()
}
