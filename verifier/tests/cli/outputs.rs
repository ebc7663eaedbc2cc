//! Where outputs go, and that a slip or a closed pipe loses none.

use std::fs::File;

use crate::support::{Folder, Ran, fixture, json_lines, tileproof};

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[test]
fn two_outputs_cannot_share_a_file() {
    for command in [
        "verify hills --seeds 1 --each a --passing ./a",
        "verify hills --seeds 1 --out a --html a",
        "verify hills --seeds 1 --each - --junit -",
        "bench hills --seeds 1 --baseline a --save --html a",
    ] {
        let folder = Folder::new();
        folder.run(&words(command)).exits(2).says("name the same file");
        assert!(!folder.path("a").exists(), "{command}");
    }
    tileproof(&words("verify hills --seeds 1 --json --html -")).exits(2).says("--json takes standard output");
}

#[test]
fn a_recipe_or_a_shard_is_not_taken_for_an_output() {
    let folder = Folder::new();
    folder.write("game.toml", "mine").run(&words("verify hills --seeds 1 --out part")).exits(0);
    for command in ["verify --seeds 1 --junit game.toml", "generate hills -o game.toml", "merge part --out game.toml"] {
        folder.run(&words(command)).exits(2).says("looks like a recipe");
    }
    assert_eq!(folder.read("game.toml"), "mine");
    folder.run(&words("merge part --out part")).exits(2).says("reads that file");
}

#[test]
fn a_list_on_standard_output_is_not_mixed_with_the_table() {
    assert_eq!(tileproof(&words("verify hills --seeds 4,5 --passing -")).exits(0).says("passed: 2").stdout, "4\n5\n");
    assert_eq!(json_lines(&tileproof(&words("verify hills --seeds 4,5 --each -")).exits(0).stdout).len(), 2);
}

#[test]
fn a_closed_pipe_costs_no_file() {
    for (command, file) in [
        ("explain hills -o a.png", "a.png"),
        ("bench hills --seeds 1 --baseline a --save", "a"),
        ("verify hills --seeds 1 --junit a", "a"),
        ("init", ".gitlab-ci.yml"),
    ] {
        let (folder, (reader, closed)) = (Folder::new(), std::io::pipe().unwrap());
        drop(reader);
        folder.command(&words(command)).stdout(closed).output().unwrap();
        assert!(folder.path(file).exists(), "{command}");
    }
}

#[test]
fn an_extension_never_gets_another_format() {
    let folder = Folder::new();
    folder.run(&words("generate hills -o a.JPG")).exits(2).says(".png");
    folder.run(&words("generate hills --seeds 1,2 -o a.jsonl")).exits(0);
    assert_eq!(json_lines(&folder.read("a.jsonl")).len(), 2);
}

#[test]
fn a_dash_reads_standard_input() {
    let folder = Folder::new();
    let piped = |command: &str, file| {
        Ran::from(folder.command(&words(command)).stdin(File::open(file).unwrap()).output().unwrap())
    };
    piped("check -", fixture("levels/pit-6.txt").into()).exits(1).prints("impossible");
    piped("explain -", fixture("levels/pit-2.txt").into()).exits(0).prints("completable");
    piped("verify hills --seeds @-", folder.write("seeds", "3\n9\n").path("seeds")).exits(0).prints("passed: 2 seeds");
}
