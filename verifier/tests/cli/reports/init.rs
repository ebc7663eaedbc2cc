//! `init` and the JSON Schema.

use crate::support::{Folder, tileproof};

/// The commands of a workflow, and those in its comments that prepare for them.
fn commands(workflow: &str) -> Vec<Vec<&str>> {
    let command = |line| str::strip_prefix(line, "tileproof ").filter(|command| command.contains("levels.toml"));
    let lines = workflow.lines().map(|line| line.trim_start_matches([' ', '#', '-']).trim_start_matches("run: "));
    lines.filter_map(command).map(|command| command.split(' ').collect()).collect()
}

#[test]
fn the_recipe_passes_all_three_gates_as_both_workflows_run_them() {
    let folder = Folder::new();
    folder.run(&["init"]).exits(0).prints("wrote levels.toml");
    let (github, gitlab) = (folder.read(".github/workflows/tileproof.yml"), folder.read(".gitlab-ci.yml"));
    let names: Vec<_> = commands(&github).iter().map(|command| command[0]).collect();
    assert_eq!(names, ["hash", "bench", "verify", "hash", "bench"]);
    assert_eq!(commands(&github), commands(&gitlab));
    for command in commands(&github) {
        // A test machine's clock proves nothing.
        let lifted: &[_] =
            if command[0] == "bench" { &["--set", "budget.generate=10s", "--seeds", "1..=50"] } else { &[] };
        folder.run(&[&command[..], lifted].concat()).exits(0);
    }
    folder.run(&["verify", "levels.toml", "--seeds", "1..=20", "--set", "generator.pit_max=6"]).exits(1);
}

#[test]
fn no_file_is_replaced_unless_forced() {
    let folder = Folder::new();
    folder.write("game/levels.toml", "mine").write("game/.gitlab-ci.yml", "mine too");
    folder.run(&["init", "game"]).exits(2).says("levels.toml: it is already there");
    assert_eq!((&*folder.read("game/levels.toml"), folder.path("game/.github").exists()), ("mine", false));
    folder.run(&["init", "game", "--force", "--ci", "gitlab"]).exits(0).prints("include: tileproof.gitlab-ci.yml");
    assert_eq!((&*folder.read("game/.gitlab-ci.yml"), folder.path("game/.github").exists()), ("mine too", false));
    folder.run(&["init", "game"]).exits(0);
}

#[test]
fn a_checkout_with_other_line_ends_is_not_in_the_way() {
    let folder = Folder::new();
    folder.run(&["init"]).exits(0);
    for name in ["levels.toml", ".gitlab-ci.yml"] {
        folder.write(name, folder.read(name).replace('\n', "\r\n"));
    }
    folder.run(&["init"]).exits(0).prints("wrote .gitlab-ci.yml").prints("wrote .github/workflows/tileproof.yml");
}

#[test]
fn the_schema_describes_every_top_key_and_has_no_null() {
    let ran = tileproof(&["init", "--schema"]).exits(0);
    let schema = ran.json();
    assert!(schema["properties"]["generator"].is_object() && !ran.stdout.contains("null"));
    for (key, property) in schema["properties"].as_object().unwrap() {
        assert!(property["description"].is_string(), "{key}");
    }
}

#[test]
fn the_workflows_need_nothing_that_a_fork_or_another_pipeline_lacks() {
    let folder = Folder::new();
    folder.write("game/.gitlab-ci.yml", "stages: [lint, ship]");
    for root in [".", "game"] {
        folder.run(&["init", root]).exits(0);
    }
    let github = folder.read(".github/workflows/tileproof.yml");
    assert!(!github.contains("vars.") && !github.contains("@v4") && github.contains("TILEPROOF_WHEELS: tools"));
    assert!(folder.read(".gitlab-ci.yml").contains("\n  stage: test\n"));
    let included = folder.read("game/tileproof.gitlab-ci.yml");
    assert!(included.contains("\n  stage: .pre ") && !included.contains("stage: test"));
    // A job of the same name in the user's file would be merged with ours.
    let jobs = included.lines().filter(|line| line.starts_with(char::is_alphabetic));
    assert_eq!(jobs.map(|job| job.starts_with("tileproof-")).collect::<Vec<_>>(), [true; 3]);
}
