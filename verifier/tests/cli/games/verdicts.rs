//! What a game that keeps to the protocol gets.

use serde_json::json;

use super::{CONNECT, RECIPE, corridor, records, run, verdicts};
use crate::support::json_lines;

#[test]
fn records_are_the_same_over_pipes_and_a_connection_and_in_any_threads_and_shards() {
    let folder = corridor();
    let each = |options: &str, sets| {
        run(&folder, &format!("verify r.toml --seeds 1..=8 --each - {options}"), sets).exits(0).stdout
    };
    let alone = each("--jobs 1", &[]);
    assert_eq!(verdicts(&json_lines(&alone)), ["completable"; 8]);
    assert_eq!(each("--jobs 2", &[]), alone);
    assert_eq!(each("--jobs 2", &[CONNECT]), alone);
    assert_eq!(each("--shard 1/2 --out 1.bin", &[]) + &each("--shard 2/2 --out 2.bin", &[]), alone);
    let whole = run(&folder, "verify r.toml --seeds 1..=8 --json", &[]).timeless();
    assert_eq!(run(&folder, "merge 1.bin 2.bin --json", &[]).exits(0).timeless(), whole);
}

#[test]
fn only_a_game_with_a_state_is_found_impossible() {
    let folder = corridor();
    for saves in ["saves=true", "saves=false"] {
        assert_eq!(verdicts(&records(&folder, 0, &[saves])), ["completable"; 3]);
        let undecided = records(&folder, 1, &[saves, "pit=4"]);
        assert_eq!(verdicts(&undecided), ["undecided"; 3]);
        let impossible = records(&folder, 1, &[saves, "pit=4", "state=exact"]);
        assert_eq!(verdicts(&impossible), ["impossible"; 3]);
        let cause = &impossible[2]["cause"];
        assert_eq!(
            (&cause["kind"], &cause["at"], &undecided[2]["cause"]["kind"]),
            (&json!("all_tried"), &json!([6, 0]), &json!("out_of_budget"))
        );
    }
}

#[test]
fn a_check_for_traps_never_passes_unchecked() {
    let folder = corridor();
    let finding = |sets: &[&str]| records(&folder, 1, sets)[0]["findings"][0].clone();
    assert_eq!(finding(&["checks.dead_end=deny"])["message"], "this was not checked, since the game gives no `state`");
    assert_eq!(finding(&["checks.dead_end=deny", "state=exact", "pit=3"])["proved"], true);
    assert_eq!(records(&folder, 0, &["checks.soft_lock=deny", "state=exact"])[0]["traps"], "ruled_out");
    assert_eq!(records(&folder, 0, &["checks.soft_lock=warn"])[0]["traps"], "left_open");
}

#[test]
fn a_generators_level_reaches_the_game_and_keeps_its_digest() {
    let folder = corridor();
    let files = "[generator]\nkind = 'files'\npaths = ['*.txt']\n";
    folder
        .write("near.txt", "S.G\n###")
        .write("plain.toml", files)
        .write("r.toml", RECIPE.replace("seeds", "#") + files);
    let record = &records(&folder, 0, &[])[0];
    assert_eq!(record["digest"], run(&folder, "check near.txt --json", &[]).json()["digest"]);
    run(&folder, "check near.txt --recipe r.toml", &[]).exits(0).prints("witness: ").prints(":right");
    run(&folder, "replay near.txt 2:right --recipe r.toml", &[]).exits(0).prints("goal 2");
    run(&folder, "hash plain.toml --lock lock --update", &[]).exits(0);
    folder.write("plain.toml", folder.read("r.toml"));
    run(&folder, "hash plain.toml --lock lock", &[]).exits(0);
}

#[test]
fn a_lock_holds_the_games_level_or_else_says_that_it_does_not() {
    let folder = corridor();
    run(&folder, "hash r.toml --lock lock --update", &[]).exits(0);
    run(&folder, "hash r.toml --lock lock", &["game.ticks=9"]).exits(0);
    folder.write("corridor.py", folder.read("corridor.py").replace("K....", "Q...."));
    run(&folder, "hash r.toml --lock lock", &[]).exits(1);
    let ran = run(&folder, "hash r.toml --lock bare --update", &["shows=false"]).exits(0);
    assert!((ran.stdout + &ran.stderr).contains("all of the level, since `start` gives none; let the game show"));
    run(&folder, "generate r.toml", &["shows=false"]).exits(2).says("the game shows no level");
}

/// Locks store it. BLAKE3 of the bytes that `docs/formats.md` lists.
#[test]
fn the_digest_of_a_start_without_a_level_never_changes() {
    let progress = blake3::hash(b"");
    let bytes = [
        b"tileproof start 1\n",
        &0_f64.to_le_bytes()[..],
        &1_f64.to_le_bytes(),
        &progress.as_bytes()[..16],
        &[0; 16],
        b"running",
    ];
    assert_eq!(records(&corridor(), 0, &["shows=false"])[0]["digest"], blake3::hash(&bytes.concat()).to_string());
}

#[test]
fn earlier_witnesses_are_kept_where_they_win_and_named_where_they_lose() {
    let folder = corridor();
    let record =
        |seed, witness| format!("{}\r\n", json!({ "seed": seed, "verdict": "completable", "witness": witness }));
    folder.write("old", record(1, "7:- 4:right 1:right+jump 7:right") + &record(2, "12:right"));
    let rerun =
        |code, sets| json_lines(&run(&folder, "verify r.toml --witnesses old --each -", sets).exits(code).stdout);
    let found = rerun(0, &[]);
    assert_eq!((&found[0]["witness"], &found[0]["findings"]), (&json!("7:- 4:right 1:right+jump 7:right"), &json!([])));
    assert_eq!(found[1]["findings"][0]["message"], "the earlier witness dies in tick 6 of 12, at (6, 1)");
    assert_eq!((verdicts(&found), &found[2]), (vec!["completable"; 3], &records(&folder, 0, &[])[2]));
    assert_eq!(rerun(1, &["checks.lost_witness=deny"])[1]["passed"], false);
    assert_eq!(rerun(0, &["checks.lost_witness=off"])[1]["findings"], json!([]));
    run(&folder, "explain r.toml --seeds 2 --witnesses old", &[]).exits(0).prints("it was: 12:right");
    run(&folder, "verify r.toml --witnesses r.toml", &[]).exits(2).says("r.toml: ").says("line 2");
    run(&folder, "verify r.toml --witnesses old --each old", &[]).exits(2);
    run(&folder, "verify hills --witnesses old", &[]).exits(2).says("is for a recipe with a [game]");
}

#[test]
fn a_game_that_is_over_at_its_start_fails() {
    let folder = corridor();
    assert_eq!(records(&folder, 1, &["outcome=goal"])[0]["findings"][0]["kind"], "spawn_on_goal");
    assert_eq!(records(&folder, 1, &["outcome=dead"])[0]["cause"]["kind"], "fatal_spawn");
}
