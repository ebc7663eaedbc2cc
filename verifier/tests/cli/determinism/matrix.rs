//! Builds that agree, builds that differ, and builds that only seem to be checked.

use serde_json::json;
use tileproof::tileproof_core::simd::SimdLevel;

use super::pond;
use crate::support::{BINARY, Folder, Ran};

/// This binary on one thread, and then `second`.
fn matrix(folder: &Folder, recipe: &str, second: &str, more: &[&str]) -> Ran {
    folder.write("builds.toml", format!("[[builds]]\nname = 'one'\njobs = 1\n[[builds]]\nname = 'two'\n{second}"));
    folder.run(&[&["matrix", recipe, "--builds", "builds.toml", "--seeds", "1..=30"], more].concat())
}

/// A build whose replies pass through `sed`.
fn edited_by(folder: &Folder, script: &str) -> &'static str {
    folder.write("edit.sh", format!("'{BINARY}' \"$@\" | sed -e '{script}'"));
    "run = ['sh', 'edit.sh']\njobs = 2"
}

#[test]
fn by_default_every_simd_level_and_two_thread_counts_agree() {
    let folder = pond();
    let matrix = folder.run(&["matrix", "pond.toml", "--json"]).exits(0).json();
    let facts =
        |name| matrix["builds"].as_array().unwrap().iter().map(move |build| build["facts"][name].as_str().unwrap());
    assert!(SimdLevel::available().all(|level| facts("simd").any(|simd| simd == level.name())));
    assert!(["1", "4"].iter().all(|wanted| facts("jobs").any(|jobs| jobs == *wanted)));
    let verified = folder.run(&["verify", "pond.toml", "--json"]).json();
    let runs = matrix["recipes"][0]["builds"].as_array().unwrap();
    assert_eq!(runs.len(), SimdLevel::available().count() + 1);
    assert!(runs.iter().all(|run| run["digest"] == verified["recipes"][0]["digest"]));
}

#[test]
fn the_repository_s_builds_are_the_default_only_in_the_repository() {
    let folder = pond();
    folder.write(
        "fixtures/determinism/host.toml",
        "[[builds]]\nname = 'one'\njobs = 1\n[[builds]]\nname = 'two'\njobs = 2",
    );
    let matrix = || folder.run(&["matrix", "pond.toml", "--seeds", "1"]).exits(0);
    matrix().says("comparing this binary with itself");
    folder.write("verifier/Cargo.toml", "");
    matrix().says("host.toml").prints("same maps in 2 builds");
}

#[test]
fn a_difference_has_a_count_a_seed_a_stage_a_cell_and_both_values() {
    let ran =
        matrix(&pond(), "pond.toml", "set = ['steps.0.chance=1']", &[]).exits(1).prints("DIFFERENT in 1 of 2 builds");
    let ran = ran.prints(" of 30 seeds: 1, ").prints("first: seed 1, stage steps.0 scatter, grid, cell (");
    ran.prints("one: 0 (water)\n    two: 2 (reeds)\n");
}

#[cfg(unix)]
#[test]
fn witnesses_are_compared_within_one_version_only() {
    let folder = Folder::new();
    let other_witness = "s/^7 .*completable /&1R /";
    let found = matrix(&folder, "hills", edited_by(&folder, other_witness), &["--json"]).exits(1).json();
    let run = &found["recipes"][0]["builds"][1];
    assert_eq!([&run["maps"]["differing"], &run["verdicts"]["lowest_seeds"]], [&json!(0), &json!([7])]);
    matrix(&folder, "hills", &format!("{}\nverdicts = false", edited_by(&folder, other_witness)), &[]).exits(0);
    let older = edited_by(&folder, &format!("{other_witness}; s/^version .*/version 0.0.1/"));
    matrix(&folder, "hills", older, &[]).exits(0).prints("same maps in 2 builds\n");
}

#[cfg(unix)]
#[test]
fn a_build_that_is_not_what_it_seems_is_incomplete() {
    let folder = pond();
    let absent = SimdLevel::all().find(|level| SimdLevel::available().all(|found| found != *level)).unwrap();
    for (second, cause) in [
        ("jobs = 1", "it is the same program as `one`"),
        (&format!("run = ['{BINARY}']\njobs = 1"), "it is the same program as `one`"),
        ("run = ['./gone']", "cannot be started"),
        (&format!("build = ['false']\nrun = ['{BINARY}']\njobs = 2"), "its build: `false` failed"),
        ("run = ['echo']", "does not answer as a tileproof does"),
        ("jobs = 2\nexpect.target = 'abacus'", ", not abacus"),
        (&format!("simd = '{absent}'"), &format!(", not {absent}")),
        ("set = ['generator.width=0']", "generator.width"),
    ] {
        matrix(&folder, "pond.toml", second, &[]).exits(4).prints(cause);
    }
    folder.write("alone.toml", "[[builds]]\nname = 'one'");
    folder.run(&["matrix", "pond.toml", "--builds", "alone.toml"]).exits(4).prints("at least two builds");
}

#[cfg(unix)]
#[test]
fn a_reply_that_skips_a_seed_or_stops_is_incomplete() {
    let folder = pond();
    for (script, cause) in
        [("/^12 /d", "in place of seed 12"), ("/^30 /d", "in place of seed 30"), ("/^9 /q", "cut short")]
    {
        matrix(&folder, "pond.toml", edited_by(&folder, script), &[]).exits(4).prints(cause);
    }
}

#[test]
fn a_capped_build_runs_the_lowest_seeds_and_says_so() {
    let folder = pond();
    let second = "jobs = 2\nmax_seeds = 5\n[[builds]]\nname = 'three'\njobs = 3";
    matrix(&folder, "pond.toml", second, &[]).exits(0).prints("first 5");
    let runs = &matrix(&folder, "pond.toml", second, &["--json"]).json()["recipes"][0]["builds"];
    assert_eq!([0, 1, 2].map(|run| runs[run]["seeds"].clone()), [30, 30, 5]);
}

#[test]
fn a_bad_matrix_file_is_refused_at_its_line() {
    let folder = pond();
    for (second, cause) in [
        ("job = 2", "builds.toml:6:1: builds.1.job: unknown key; did you mean `jobs`?"),
        ("simd = 'avx'", "builds.toml:6:1: builds.1.simd: unknown level `avx`"),
        ("run = []", "name a program"),
        ("build = ['make']", "nothing runs what this builds"),
        ("[[builds]]\nname = 'one'", "another build has this name"),
        ("[[builds]]\nname = ' '", "give the build a name"),
        ("run = ['./mine', '{seed}']", "kind = \"command\""),
    ] {
        matrix(&folder, "pond.toml", second, &[]).exits(2).says(cause);
    }
    folder.write("new.toml", "version = 2");
    folder.run(&["matrix", "--builds", "new.toml"]).exits(2).says("matrix format version 2");
}

#[cfg(unix)]
#[test]
fn an_older_binary_finds_the_seed_stage_and_cell() {
    use std::os::unix::fs::PermissionsExt;

    let folder = pond();
    // An older release whose scatter step drew its chances a little differently.
    folder.write("old", format!("#!/bin/sh\nexec '{BINARY}' \"$@\" --set steps.0.chance=0.1001\n"));
    std::fs::set_permissions(folder.path("old"), PermissionsExt::from_mode(0o755)).unwrap();
    let hash = ["hash", "pond.toml", "--lock", "maps.lock"];
    folder.run(&[&hash[..], &["--update", "--set", "steps.0.chance=0.1001"]].concat()).exits(0);
    let ran = folder
        .run(&[&hash[..], &["--against", "./old"]].concat())
        .exits(1)
        .prints("stage steps.0 scatter, grid, cell (");
    let ran = ran.prints(": 2 (reeds)\n").prints(": 0 (water)\n");
    assert!(!ran.stdout.contains("the old side"), "{}", ran.stdout);
}
