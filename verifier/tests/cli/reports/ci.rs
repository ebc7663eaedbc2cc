//! JUnit XML, and GitHub's annotations and step summary.

use super::{FILES, FLAT, WALLED, WIDE_PITS};
use crate::support::{BINARY, Folder, Ran, fixture};

/// Each case's name, and the tag of its failure or error.
fn cases(xml: &str) -> Vec<(String, Option<String>)> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let case = |case: roxmltree::Node<'_, '_>| {
        let fault = case.children().map(|child| child.tag_name().name()).find(|tag| ["failure", "error"].contains(tag));
        (case.attribute("name").unwrap().to_owned(), fault.map(str::to_owned))
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(case).collect()
}

fn failing(xml: &str) -> Vec<String> {
    cases(xml).into_iter().filter(|(_, fault)| fault.is_some()).map(|(name, _)| name).collect()
}

pub(super) fn on_github(folder: &Folder, arguments: &[&str]) -> Ran {
    let mut command = folder.command(arguments);
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", folder.path("summary.md"));
    command.env("GITHUB_WORKSPACE", folder.path("").canonicalize().unwrap()).output().unwrap().into()
}

#[test]
fn junit_has_a_case_for_each_check_that_is_on() {
    let ran =
        Folder::new().run(&["verify", "platformer", "--seeds", "1", "--set", "checks.soft_lock=warn", "--junit", "-"]);
    let expected = ["generation", "promises", "reachability", "soft_lock"].map(|name| (name.to_owned(), None));
    assert_eq!(cases(&ran.exits(0).stdout), expected);
}

#[test]
fn junit_names_the_failing_check_and_the_seeds_that_json_does() {
    let folder = Folder::new();
    let ran = folder.run(&[&["verify", "--seeds", "1..=20", "--json", "--junit", "j.xml"], &WIDE_PITS[..]].concat());
    let results = ran.exits(1).json();
    let seeds =
        results["recipes"][0]["failures"].as_array().unwrap().iter().map(|record| format!("seed {}", record["seed"]));
    assert_eq!(
        failing(&folder.read("j.xml")),
        ["reachability".to_owned()].into_iter().chain(seeds).collect::<Vec<_>>()
    );
    assert!(folder.read("j.xml").contains("$ tileproof explain platformer --set generator.pit_max=7"));
}

#[test]
fn junit_caps_the_seeds_and_blames_generation_for_errors() {
    let folder = Folder::new();
    folder.write("r.toml", format!("[generator]\nkind = 'command'\nrun = ['{BINARY}', 'no-command-{{seed}}']\n"));
    let failing = failing(&folder.run(&["verify", "r.toml", "--seeds", "1..=120", "--junit", "-"]).exits(1).stdout);
    assert_eq!((failing.len(), &*failing[0], &*failing[100]), (101, "generation", "seed 100"));
}

#[test]
fn a_report_that_cannot_be_written_stops_the_run_before_it_starts() {
    for flag in ["--junit", "--html"] {
        let ran = Folder::new().run(&["verify", "platformer", "--seeds", "0..4000000000", flag, "no/such/folder"]);
        ran.exits(2).says("no/such/folder: cannot be written");
    }
}

#[test]
fn github_gets_an_annotation_on_each_failing_file_and_a_summary() {
    let folder = Folder::new();
    folder
        .write("r.toml", FILES)
        .write("levels/a.txt", FLAT)
        .write("levels/b.txt", WALLED)
        .write("summary.md", "earlier");
    let ran = on_github(&folder, &["verify", "r.toml", "--json"]).exits(1);
    assert_eq!(ran.json()["recipes"][0]["failed"], 1);
    assert!(ran.stderr.starts_with("::error file=levels/b.txt,title=r%3A "), "{}", ran.stderr);
    assert_eq!(ran.stderr.lines().count(), 1);
    let summary = folder.read("summary.md");
    assert!(
        summary.starts_with("earlier\n<h3>tileproof failed: 1 of 2 seeds") && summary.contains("b.txt"),
        "{summary}"
    );
    assert_eq!(folder.run(&["verify", "r.toml"]).stderr, "");
}

#[test]
fn github_is_told_of_a_broken_budget() {
    let arguments = ["bench", "hills", "--seeds", "1..=5", "--set", "budget.generate=1ns"];
    on_github(&Folder::new(), &arguments).exits(3).says("::error title=hills%3A too slow::");
}

#[test]
fn github_is_told_why_a_command_could_not_run() {
    on_github(&Folder::new(), &["verify", "iland"]).exits(2).says("::error title=tileproof::`iland` is no file");
}

#[test]
fn an_annotation_names_the_file_as_the_repository_does() {
    let folder = Folder::new();
    folder.write("game/r.toml", FILES).write("game/levels/b.txt", WALLED);
    on_github(&folder, &["verify", "game/r.toml"]).exits(1).says("::error file=game/levels/b.txt,");
    folder.write("ci/r.toml", FILES.replace("levels/", "../game/levels/"));
    on_github(&folder, &["verify", "ci/../ci/r.toml"]).exits(1).says("::error file=game/levels/b.txt,");
    let absolute = folder.path("game/levels/b.txt").display().to_string();
    on_github(&folder, &["check", &absolute]).exits(1).says("::error file=game/levels/b.txt,");
    let two = "{\"grid\":[[-1]]}\n".repeat(2);
    on_github(folder.write("two.jsonl", two), &["check", "two.jsonl"]).exits(1).says("::error file=two.jsonl,");
}

#[test]
fn github_is_told_of_each_level_that_check_faults() {
    let folder = Folder::new();
    folder.write("a.txt", FLAT).write("b.txt", WALLED).write("c.txt", "?");
    let ran = on_github(&folder, &["check", "."]).exits(2).says("::error file=b.txt,").says("::error file=c.txt,");
    assert!(!ran.stderr.contains("a.txt") && folder.read("summary.md").contains("1 of 3 levels passed"));
    let trap = ["check", &fixture("levels/trap-hole.txt"), "--set", "checks.soft_lock=warn"];
    on_github(&folder, &trap).exits(0).says("::warning file=").says("soft_lock");
}

#[test]
fn github_is_told_when_a_determinism_gate_fails() {
    let (folder, hash) = (Folder::new(), ["hash", "hills", "--seeds", "1", "--lock", "a.lock"]);
    let hash = |more: &[&str]| on_github(&folder, &[&hash[..], more].concat());
    assert!(!hash(&["--update"]).exits(0).stderr.contains("::error"));
    hash(&["--set", "generator.width=99"]).exits(1).says("::error file=a.lock,title=tileproof hash::").says("CHANGED");
    folder.write("b.toml", "[[builds]]\nname = 'gone'\nrun = ['./gone']\n");
    let matrix = ["matrix", "hills", "--seeds", "1", "--builds", "b.toml"];
    on_github(&folder, &matrix).exits(4).says("::error file=b.toml,title=tileproof matrix::");
}
