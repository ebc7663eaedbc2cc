//! What the page says. How it behaves is tested in a browser.

use super::{FILES, FLAT, WIDE_PITS};
use crate::support::{Folder, Ran, fixture, json_lines, tileproof};

/// A page up to its table of times, without its title, which has a time too.
fn timeless(page: &str) -> String {
    let (before, after) = page.split_once("<body>").unwrap().1.split_once("Time for one seed").unwrap();
    [before, after.split_once("</table>").unwrap().1].concat()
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
fn bench_charts_its_history() {
    let folder = Folder::new();
    folder.write("h.jsonl", std::fs::read(fixture("formats/history-v1.jsonl")).unwrap());
    let bench = |commit| -> Ran {
        let stored = ["--history", "h.jsonl", "--commit", commit, "--html", "b.html"];
        folder.run(&[&["bench", "hills", "--seeds", "1..=5", "--set", "budget.generate=1ns"], &stored[..]].concat())
    };
    ["first", "<second>"].into_iter().for_each(|commit| _ = bench(commit).exits(3));
    let page = folder.read("b.html");
    assert_eq!(page.matches("<th scope=\"row\">").count(), folder.read("h.jsonl").lines().count());
    assert!(page.contains(" &lt;second&gt;: ") && page.contains(" first: ") && page.contains("over budget"));
}
