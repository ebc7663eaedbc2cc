//! Whether a level's traps were found, ruled out or left open.

use serde_json::{Value, json};

use crate::support::{Folder, fixture, json_lines, tileproof};

const CHECKED: [&str; 2] = ["--set", "checks.soft_lock=warn"];

fn traps_of(level: &str, more: &[&str]) -> Value {
    let folder = Folder::new();
    folder.write("level.txt", level);
    json_lines(&folder.run(&[&["check", "level.txt", "--json"], more].concat()).stdout)[0]["traps"].clone()
}

#[test]
fn each_level_says_what_is_known_of_its_traps() {
    let hole = |depth: usize| format!("S....G\n{}######\n", "##..##\n".repeat(depth));
    assert_eq!(traps_of(&hole(2), &CHECKED), "ruled_out");
    assert_eq!(traps_of(&hole(3), &CHECKED), "found");
    assert_eq!(traps_of(&hole(3), &[]), Value::Null);
    let wrapped = ["--set", "body.edges.left=wrap", "--set", "body.edges.right=wrap"];
    assert_eq!(traps_of(&hole(2), &[&CHECKED[..], &wrapped].concat()), "left_open");
    // A ramp in the air is not an open one.
    assert_eq!(traps_of(&format!("./....\n......\n{}", hole(2)), &CHECKED), "left_open");

    let level = &fixture("levels/pit-2.txt");
    tileproof(&[&["check", level], &CHECKED[..]].concat()).exits(0).prints("\n  traps: ruled out\n");
    let both = ["check", level, &fixture("levels/trap-hole.txt")];
    tileproof(&[&both[..], &CHECKED].concat()).exits(0).prints("\ntraps: 1 ruled out, 1 found, 0 left open\n2 of 2");
    tileproof(&["explain", level]).exits(0).prints("\n  traps: ruled out\n");
    let hidden = std::fs::read_to_string(fixture("causes/hidden-trap.txt")).unwrap();
    assert_eq!(traps_of(&hidden, &CHECKED), "found");
}

#[test]
fn a_walkers_check_is_a_proof_too() {
    let walker = [&CHECKED[..], &["--set", "walker={}"]].concat();
    assert_eq!(traps_of("S..G\n", &walker), "ruled_out");
    assert_eq!(traps_of("S.#G\n", &walker), "found");
}

#[test]
fn nearly_every_seed_is_settled_and_the_counts_survive_shards() {
    let folder = Folder::new();
    let verify = |recipe, more: &[&str]| {
        folder.run(&[&["verify", recipe, "--seeds", "1..=600"], &CHECKED[..], more].concat()).exits(0)
    };
    assert_eq!(
        verify("hills", &["--json"]).json()["recipes"][0]["traps"],
        json!({"ruled_out": 600, "found": 0, "left_open": 0})
    );
    let whole = verify("platformer", &["--json"]).json()["recipes"][0]["traps"].clone();
    assert!(whole["found"].as_u64() > Some(0) && whole["left_open"].as_u64() <= Some(6), "{whole}");
    verify("platformer", &["--shard", "1/2", "--out", "a"]);
    verify("platformer", &["--shard", "2/2", "--out", "b"]);
    assert_eq!(folder.run(&["merge", "a", "b", "--json"]).exits(0).json()["recipes"][0]["traps"], whole);
    let line = format!("{} ruled out, {} found, {} left open", whole["ruled_out"], whole["found"], whole["left_open"]);
    folder.run(&["merge", "a", "b", "--html", "page"]).exits(0).prints(&format!("traps: {line}\n"));
    assert!(folder.read("page").contains(&line));
}
