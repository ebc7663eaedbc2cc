//! What `init --game` writes, in the real engines. `.ci/examples` runs the Gymnasium one, which needs a package.

use super::run;
use crate::support::{Folder, json_lines};

fn example(kind: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&["init", "--game", kind]).exits(0).prints("tileproof adapter levels.toml");
    folder
}

/// Each witness is played again in a process of its own.
fn passes(folder: &Folder) {
    run(folder, "adapter levels.toml --seeds 1", &[]).exits(0).prints("load        ok");
    let records = json_lines(&run(folder, "verify levels.toml --seeds 1..=4 --each -", &[]).exits(0).stdout);
    assert_eq!(records.len(), 4);
    for record in records {
        let command = format!("replay levels.toml --seeds {} {}", record["seed"], record["witness"].as_str().unwrap());
        run(folder, &command, &[]).exits(0);
    }
}

#[test]
fn the_python_game_passes_until_its_pits_are_too_wide() {
    let folder = example("python");
    passes(&folder);
    run(&folder, "verify levels.toml --seeds 1", &["widest_pit=20", "game.ticks=20000"]).exits(1).prints("1 undecided");
}

#[test]
#[ignore = "needs godot3-server"]
fn the_godot_game_passes_until_its_pits_are_too_wide() {
    let folder = example("godot");
    passes(&folder);
    run(&folder, "verify levels.toml --seeds 1", &["widest_pit=20", "game.ticks=20000"]).exits(1).prints("1 undecided");
}

#[test]
#[ignore = "needs Mono"]
fn the_csharp_puzzle_passes_and_has_dead_ends_over_pipes_and_a_connection() {
    let folder = example("csharp");
    assert!(folder.program("mcs").args(["-out:Game.exe", "Game.cs", "TileproofGame.cs"]).status().unwrap().success());
    passes(&folder);
    let connect = r#"game.connect=["mono", "Game.exe", "{port}", "{token}"]"#;
    let verify = |sets| run(&folder, "verify levels.toml --seeds 1..=3 --json", sets).exits(0).timeless();
    assert_eq!(verify(&[])["recipes"][0]["warnings"]["dead_end"]["seeds"], 3);
    assert_eq!(verify(&[]), verify(&[connect]));
}

#[test]
fn a_godot_project_keeps_its_own_project_file() {
    let folder = Folder::new();
    folder.write("project.godot", "mine").run(&["init", "--game", "godot", "--force"]).exits(0);
    assert_eq!(folder.read("project.godot"), "mine");
}
