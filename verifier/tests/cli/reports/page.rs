//! What the page says. How it behaves is tested in a browser.

use super::{FILES, FLAT, WALLED, WIDE_PITS};
use crate::support::{Folder, Ran, fixture, json_lines, tileproof};

/// A page without its times, or its title, which has one too.
fn timeless(page: &str) -> String {
    let mut parts = page.split_once("<body>").unwrap().1.split("<td class=\"time");
    parts.next().into_iter().chain(parts.map(|part| part.split_once("</td>").unwrap().1)).collect()
}

/// What stands between each `start` and the next `end`.
fn between<'a>(page: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    page.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn page_of(arguments: &str) -> String {
    tileproof(&arguments.split(' ').chain(["--html", "-"]).collect::<Vec<_>>()).stdout
}

#[test]
fn merged_shards_give_the_page_of_the_whole_run_without_the_recipe() {
    let folder = Folder::new();
    let verify = |more: &[&str]| folder.run(&[&["verify", "--seeds", "1..=24"], &WIDE_PITS[..], more].concat());
    let whole = verify(&["--html", "-"]).exits(1).stdout;
    for shard in ["1", "2", "3"] {
        verify(&["--shard", &format!("{shard}/3"), "--out", shard, "--jobs", shard]);
    }
    let merged = folder.run(&["merge", "3", "1", "2", "--html", "-"]).exits(1).stdout;
    assert!(timeless(&whole) == timeless(&merged));
    assert!(whole.contains("data-route") && whole.contains(">tileproof explain platformer"));
}

#[test]
fn flat_and_repeated_levels_do_not_pass_for_success() {
    let folder = Folder::new();
    folder.write("r.toml", FILES);
    (0..5).for_each(|copy| _ = folder.write(&format!("levels/{copy}.txt"), FLAT));
    let ran = folder.run(&["verify", "r.toml", "--html", "-"]).exits(0);
    ran.prints("5 seeds gave only 1 different map.")
        .prints("100.0% of the completable levels need no jump")
        .prints("Always 50%");
    let varied = tileproof(&["verify", "platformer", "--seeds", "1..=5", "--html", "-"]).exits(0);
    assert!(!varied.stdout.contains("class=\"notice\""));
}

#[test]
fn the_extreme_seeds_are_those_of_the_maps() {
    let maps = json_lines(&tileproof(&["generate", "platformer", "--seeds", "1..=40", "-f", "json"]).stdout);
    let stone = |map: &&serde_json::Value| {
        let rows = map["grid"].as_array().unwrap().iter();
        rows.flat_map(|row| row.as_array().unwrap()).filter(|tile| **tile == 2).count()
    };
    let page = tileproof(&["verify", "platformer", "--seeds", "1..=40", "--html", "-"]).stdout;
    let chart = page.split_once("Share of stone").unwrap().1.split_once("</figure>").unwrap().0;
    for (end, map) in [("Least", maps.iter().min_by_key(stone)), ("Most", maps.iter().rev().max_by_key(stone))] {
        let percent = (stone(&map.unwrap()) * 10_000).div_ceil(160 * 30) as f64 / 100.0;
        let expected = format!("{end}: {percent}%<br><a href=\"#r0-seed{}\">", map.unwrap()["seed"]);
        assert!(chart.contains(&expected), "no {expected} in {chart}");
    }
}

#[test]
fn seconds_end_at_the_goal_and_not_with_the_inputs() {
    let folder = Folder::new();
    folder.run(&["generate", "hills", "--seeds", "7", "--format", "shapes", "-o", "level.txt"]).exits(0);
    folder.run(&["verify", "hills", "--seeds", "7", "--each", "-", "--html", "p.html"]).exits(0);
    let level = tileproof_core::Level::from_text(&folder.read("level.txt")).unwrap();
    let verdict = tileproof_core::prove::Prover::new(Default::default()).prove(&level, &mut Default::default());
    let witness = verdict.witness().unwrap().to_string();
    let trace = folder.run(&["replay", "level.txt", &witness, "--trace"]).exits(0).stdout;
    let won = trace.lines().rev().find_map(|line| line.split_once(',')?.0.parse::<u32>().ok()).unwrap();
    assert!(u64::from(won) < witness.parse::<tileproof_core::body::Inputs>().unwrap().ticks());
    assert!(folder.read("p.html").contains(&format!("Always {:.2} s", f64::from(won) / 60.0)));
}

#[test]
fn a_long_run_says_that_its_seconds_are_of_a_sample() {
    let page = page_of("verify hills --set generator.width=20 --seeds 1..=12000");
    let sample: u64 = between(&page, "in a sample of ", " seeds").concat().replace(',', "").parse().unwrap();
    assert!(sample.abs_diff(10_000) < 50 && !page_of("verify hills --seeds 1..=3").contains("in a sample of"));
}

#[test]
fn a_bar_counts_the_values_that_it_names() {
    let folder = Folder::new();
    folder.write("r.toml", FILES);
    for pits in 1..=16 {
        let floor = "######..".repeat(pits) + "######";
        folder.write(&format!("levels/{pits:02}.txt"), format!("S{}G\n{floor}\n", ".".repeat(floor.len() - 2)));
    }
    let page = folder.run(&["verify", "r.toml", "--html", "-"]).exits(0).stdout;
    let bars = |title| between(between(&page, title, "</svg>")[0], "<title>", "</title>");
    let jumps = bars("<strong>Jumps on");
    assert_eq!(jumps, ["0 to 4: 4 seeds", "5 to 9: 5 seeds", "10 to 14: 5 seeds", "15 to 19: 2 seeds"]);
    assert!(bars("<strong>Seconds to").iter().all(|bar| bar.contains(" s to under ")));
}

#[test]
fn regression_seeds_count_in_the_overview_as_in_the_heading() {
    let folder = Folder::new();
    folder.write("r.toml", FILES).write("r.regressions.txt", "6\n7\n");
    for (name, level) in (1..).zip([FLAT, WALLED, WALLED, FLAT, WALLED, WALLED, FLAT]) {
        folder.write(&format!("levels/{name}.txt"), level);
    }
    let ran = folder.run(&["verify", "r.toml", "--seeds", "1..=5", "--html", "-"]).exits(1);
    ran.prints("4 of 7 seeds failed")
        .prints("\"Seeds\">7 <br><span class=\"quiet\">5 + 2 regression")
        .prints("\"Failed\">4 <br><span class=\"quiet\">3 + 1 regression")
        .prints("3 completable</span>, <span>4 impossible")
        .prints("in 3 of 5 seeds")
        .prints("in 1 regression seed");
}

#[test]
fn every_link_has_one_target_even_for_a_seed_without_a_picture() {
    let folder = Folder::new();
    folder.write("r.toml", FILES);
    // The two that are the same map are neither among the lowest nor extreme.
    for (name, length) in (10..).zip((1..=13).chain([20, 20, 30])) {
        folder.write(&format!("levels/{name}.txt"), format!("S{}G\n##{}\n", ".".repeat(length), "#".repeat(length)));
    }
    let page = folder.run(&["verify", "r.toml", "--html", "-"]).exits(0).stdout;
    assert!(page.contains("first from <a href=\"#r0-seed14\">seed 14</a> and <a href=\"#r0-seed15\">"));
    let ids = between(&page, " id=\"", "\"");
    for target in between(&page, " href=\"#", "\"") {
        assert_eq!(ids.iter().filter(|id| **id == target).count(), 1, "{target}");
    }
}

#[test]
fn the_gallery_speaks_of_seeds_that_passed_only_if_some_did() {
    let failed = page_of("verify platformer --set body.jump_speed=20 --set generator.width=60 --seeds 1..=3");
    assert!(
        failed.contains("3 of 3 seeds failed") && failed.contains("No seed passed") && !failed.contains("that passed")
    );
    assert!(page_of("verify hills --seeds 1").contains("The lowest seeds that passed."));
}

#[test]
fn a_history_keeps_names_whole_and_marks_the_slowest_of_runs_that_compare() {
    let folder = Folder::new();
    let old: serde_json::Value =
        serde_json::from_slice(&std::fs::read(fixture("formats/history-v1.jsonl")).unwrap()).unwrap();
    let hash = "0123456789abcdef0123456789abcdef01234567";
    let entries =
        [("release-1.10", 5.0), ("release-1.11", 9.0), ("release-1.12", 6.0), (hash, 7.0)].map(|(commit, median)| {
            let mut entry = old.clone();
            (entry["commit"], entry["generate_us"]["p50"]) = (commit.into(), median.into());
            format!("{entry}\n")
        });
    folder.write("h", entries.concat());
    let bench = |sets: &[&str]| {
        let stored =
            ["bench", "platformer", "--seeds", "1..=3", "--history", "h", "--commit", "new", "--html", "b.html"];
        folder.run(&[&stored, sets].concat());
        folder.read("b.html")
    };
    let page = bench(&[]);
    assert!(page.contains("<span>release-1.12</span><span>0123456789</span>"));
    assert_eq!(
        between(&page, "<p class=\"worst\">", "</p>"),
        ["Slowest with settings 1: <strong>release-1.11</strong>, 9.00 µs"]
    );
    let settings = |page: String| page.matches("<strong>Settings ").count();
    assert_eq!(settings(bench(&["--set", "budget.generate=1s"])), 2);
    assert_eq!(settings(bench(&["--set", "body.run_speed=100"])), 3);
}

#[test]
fn bench_charts_its_history() {
    let folder = Folder::new();
    folder.write("h.jsonl", std::fs::read(fixture("formats/history-v1.jsonl")).unwrap());
    let bench = |commit| -> Ran {
        let stored = ["--history", "h.jsonl", "--set", "name='<b>'", "--commit", commit, "--html", "b.html"];
        folder.run(&[&["bench", "hills", "--seeds", "1..=5", "--set", "budget.generate=1ns"], &stored[..]].concat())
    };
    ["first", "<second>"].into_iter().for_each(|commit| _ = bench(commit).exits(3));
    let page = folder.read("b.html");
    assert_eq!(page.matches("<th scope=\"row\">").count(), folder.read("h.jsonl").lines().count());
    assert!(page.contains(" &lt;second&gt;: ") && page.contains(" first: ") && page.contains("over budget"));
    assert!(!page.contains("<b>") && !page.contains("<second>"));
}
