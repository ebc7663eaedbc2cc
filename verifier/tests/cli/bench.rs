//! `bench`. No test here depends on how long anything takes: budgets are either unmissable or unmeetable.

use serde_json::{Value, json};

use crate::support::{Folder, fixture, json_lines, tileproof};

const BENCH: [&str; 6] = ["bench", "platformer", "--seeds", "1..=20", "--set", "budget.generate=10min"];

fn bench(folder: &Folder, more: &[&str]) -> crate::support::Ran {
    folder.run(&[&BENCH[..], more].concat())
}

#[test]
fn only_bench_fails_on_time() {
    let folder = Folder::new();
    bench(&folder, &[]).exits(0).prints("steps.1 scatter").prints("layers").prints("prove").prints("hash");
    bench(&folder, &["--set", "budget.prove=1ns"]).exits(3).prints("over budget: prove, in 100.0% of seeds");
    tileproof(&["verify", "island", "--seeds", "1", "--set", "budget.generate=1ns"]).exits(0).prints("over ");
}

#[test]
fn counters_do_not_depend_on_how_seeds_are_split() {
    let counters = |seeds: &str, jobs: &str| {
        let loose = fixture("recipes/loose.toml");
        let found =
            tileproof(&["bench", "hills", "strategy", &loose, "--json", "--seeds", seeds, "--jobs", jobs]).json();
        let of =
            |recipe: &Value| recipe["counters"].as_object().unwrap().values().map(|n| n.as_u64().unwrap()).collect();
        found["recipes"].as_array().unwrap().iter().flat_map(|recipe| -> Vec<u64> { of(recipe) }).collect::<Vec<_>>()
    };
    let halves = counters("1..=2", "1").into_iter().zip(counters("3..=4", "2")).map(|(low, high)| low + high);
    let whole = counters("1..=4", "1");
    assert_eq!(whole, halves.collect::<Vec<_>>());
    assert!(whole.iter().any(|&count| count > 0));
}

#[test]
fn a_baseline_catches_more_work() {
    let folder = Folder::new();
    bench(&folder, &["--baseline", "b.json"]).exits(2).says("--save");
    bench(&folder, &["--baseline", "b.json", "--save"]).exits(0);
    let saved = folder.read("b.json");
    bench(&folder, &["--baseline", "b.json"]).exits(0).prints("baseline: unchanged");
    bench(&folder, &["--baseline", "b.json", "--set", "generator.width=320"]).exits(3).prints("more work");
    folder.run(&["bench", "platformer", "--baseline", "b.json", "--seeds", "1"]).exits(2).says("over seeds 1..=20");
    folder.run(&["bench", "island", "--baseline", "b.json"]).exits(2).says("no recipe `island`");
    assert_eq!(folder.read("b.json"), saved);
}

#[test]
fn a_gate_on_a_noise_map_can_fail_or_says_that_it_cannot() {
    let (folder, island) = (Folder::new(), ["bench", "island", "--seeds", "1", "--set", "budget={}"]);
    let bench = |more: &[&str]| folder.run(&[&island[..], more].concat());
    bench(&[]).exits(0).says("no time is too slow");
    bench(&["--baseline", "b.json", "--save"]).exits(0);
    bench(&["--baseline", "b.json", "--set", "generator.width=99"]).exits(3).prints("cells went from");
}

#[test]
fn stored_version_1_files_still_open() {
    let folder = Folder::new();
    let stored = |name: &str| std::fs::read_to_string(fixture(&format!("formats/{name}"))).unwrap();
    folder.write("b.json", stored("baseline-v1.json")).write("h", stored("history-v1.jsonl").trim_end());
    let found =
        bench(&folder, &["--baseline", "b.json", "--history", "h", "--commit", "abc", "--json"]).exits(0).json();
    assert_eq!(found["recipes"][0]["baseline"][0]["baseline"], 1_000_000_000);
    assert!(folder.read("h").starts_with(&stored("history-v1.jsonl")));
    assert_eq!(json_lines(&folder.read("h"))[1]["commit"], "abc");
    bench(folder.write("b.json", r#"{"format": 2}"#), &["--baseline", "b.json"]).exits(2).says("format version 2");
    bench(folder.write("h", r#"{"format": 2}"#), &["--history", "h"]).exits(2).says("format version 2");
}

#[test]
fn benchmark_json_has_a_name_unit_and_value_for_each_figure() {
    let folder = Folder::new();
    bench(&folder, &["--benchmark-json", "out.json"]).exits(0);
    let entries = json_lines(&folder.read("out.json")).remove(0);
    assert_eq!(entries[0]["name"], "platformer generate p50");
    assert!(entries.as_array().unwrap().iter().all(|entry| entry["unit"].is_string() && entry["value"].is_number()));
}

#[cfg(unix)]
#[test]
fn against_decides_on_the_other_binarys_timings() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let against = |mean: f64| {
        let report =
            json!({ "recipes": [{ "timing": { "generate_us": { "mean": mean }, "total_us": { "mean": mean } } }] });
        folder.write("other", format!("#!/bin/sh\necho '{report}'\n"));
        std::fs::set_permissions(folder.path("other"), PermissionsExt::from_mode(0o755)).unwrap();
        folder.run(&["bench", "hills", "--seeds", "1", "--set", "budget.generate=10min", "--against", "./other"])
    };
    against(1e-3).exits(3).prints("total: slower");
    against(1e12).exits(0).prints("total: no slower");
    against(0.0).exits(4).says("gave no timings");
    bench(&folder, &["--against", "./absent"]).exits(4).says("cannot be run");
}

#[test]
fn a_baseline_that_lacks_counters_is_no_pass() {
    let folder = Folder::new();
    bench(&folder, &["--baseline", "b.json", "--save"]).exits(0);
    let saved: Value = serde_json::from_str(&folder.read("b.json")).unwrap();
    let keeping = |is_kept: fn(&str) -> bool| {
        let mut edited = saved.clone();
        edited["recipes"]["platformer"]["counters"].as_object_mut().unwrap().retain(|name, _| is_kept(name));
        bench(folder.write("b.json", edited.to_string()), &["--baseline", "b.json"])
    };
    let empty = keeping(|_| false).exits(4).prints("not gated: the baseline has no count of cells, ticks");
    assert!(!empty.stdout.contains("unchanged"));
    keeping(|name| name != "ticks").exits(4).prints("no count of ticks");
    // The stored sample of version 1 has no count of cells either.
    keeping(|name| name != "cells").exits(0).prints("no count of cells");
    folder.write("b.json", r#"{"format": 1, "recipes": {"platformer": {"seeds": "1..=20"}}}"#);
    bench(&folder, &["--baseline", "b.json"]).exits(2).says("missing field `counters`");
}

#[cfg(unix)]
#[test]
fn against_set_gives_its_settings_to_the_old_side_alone() {
    let folder = Folder::new();
    folder.write(
        "g.sh",
        "while read seed; do echo $1 >> asked; [ $1 = broken ] && exit 1; printf 'S.G\\n###\\n\\n'; done",
    );
    folder.write("r.toml", "seeds = 1\n[generator]\nkind = 'command'\nserve = ['sh', 'g.sh', 'new']");
    let against = |old: &str| folder.run(&["bench", "r.toml", "--tolerance", "255", "--against-set", old]);
    against("generator.serve=['sh', 'g.sh', 'old']").prints("against the old side, generate: ");
    let asked = |side| folder.read("asked").matches(side).count();
    assert!(asked("old") >= 20 && asked("new") > asked("old"), "{} and {}", asked("old"), asked("new"));
    against("generator.serve=['sh', 'g.sh', 'broken']").exits(4).says("gave no level for seed 1");
    against("generator.sevre=1").exits(2).says("did you mean `serve`?");
    folder.run(&["bench", "r.toml", "--baseline", "b.json", "--save"]).exits(0);
    folder.run(&["bench", "r.toml", "--baseline", "b.json"]).exits(0).prints("time it with --against-set");
}

/// The first release saved both files.
#[test]
fn baselines_of_the_first_release_still_pass() {
    let [slopes, loose] = ["slopes", "loose"].map(|name| fixture(&format!("recipes/{name}.toml")));
    let checks =
        ["soft_lock", "unreachable_platform", "unreachable_pickup"].map(|it| format!("--set=checks.{it}=warn"));
    for (name, sets) in [("saved", &[][..]), ("checks", &checks)] {
        let baseline = fixture(&format!("formats/baseline-v1-{name}.json"));
        let bench =
            ["bench", "platformer", "hills", &slopes, &loose, "--set=budget.generate=10min", "--baseline", &baseline];
        tileproof(&bench.into_iter().chain(sets.iter().map(String::as_str)).collect::<Vec<_>>()).exits(0);
    }
}
