//! The generators in `examples/`.

use super::copy_of;
use crate::support::{Ran, python_module, repository};

#[test]
fn the_python_server_passes_until_its_pits_are_too_wide() {
    let folder = copy_of(&repository("examples/python"));
    let verify = |more: &[&str]| {
        let mut command = folder.command(&["verify", "ledges.toml"]);
        Ran::from(command.args(more).envs(python_module()).output().unwrap())
    };
    let run = |jobs| verify(&["--json", "--jobs", jobs]).exits(0).timeless();
    assert_eq!(run("1")["recipes"][0]["verdicts"]["completable"], 200);
    assert_eq!(run("1"), run("3"));
    let wide = ["--set", "generator.serve=['python3', 'generate.py', '30']", "--set", "checks.search_steps=1000"];
    verify(&[&["--seeds", "1..=5"][..], &wide].concat()).exits(1);
}

#[test]
#[ignore = "needs godot3-server"]
fn the_godot_script_gives_another_completable_level_for_each_seed() {
    let folder = copy_of(&repository("examples/godot"));
    folder.run(&["verify", "steps.toml", "--seeds", "1..=4"]).exits(0).prints("4 completable");
    let level = |seed| folder.run(&["generate", "steps.toml", "--seeds", seed]).exits(0).stdout;
    let (first, again, second) = (level("1"), level("1"), level("2"));
    assert_eq!((first.lines().count(), &first), (14, &again));
    assert_ne!(first, second);
}
