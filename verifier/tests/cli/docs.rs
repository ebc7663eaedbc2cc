//! The manual's commands work, and its links lead somewhere.
//!
//! A page's `sh` blocks run in order in one folder, beside the blocks that start with `# NAME.toml` or `# NAME.py`.
//! A line that ends in `# exits N` must do so. Blocks that start with `cargo` are left to the scripts in `.ci/`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, Folder, Ran, python_module, repository};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = glob::glob(&repository("docs/**/*.md")).unwrap().map(Result::unwrap);
    let read = |path| std::fs::read_to_string(&path).map(|text| (path, text)).unwrap();
    docs.chain([repository("README.md").into()]).map(read).collect()
}

/// Each fenced block's language and content.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn script(block: &str) -> String {
    let checked = |line: &str| match line.rsplit_once("# exits ") {
        Some((command, code)) => format!("code=0; {command} || code=$?; test $code = {code}\n"),
        None => format!("{line}\n"),
    };
    block.lines().map(checked).collect()
}

#[cfg(unix)]
#[test]
fn every_command_runs() {
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    for (page, text) in pages() {
        let folder = Folder::new();
        let mut copy = Command::new("cp");
        assert!(
            copy.arg("-R")
                .args(["fixtures", "examples"].map(repository))
                .arg(folder.path(""))
                .status()
                .unwrap()
                .success()
        );
        for (language, block) in blocks(&text) {
            let file = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|name| name.ends_with(".toml") || name.ends_with(".py"));
            if let ("toml" | "python", Some(name)) = (language, file) {
                folder.write(name, block);
            } else if language == "sh" && !block.starts_with("cargo") {
                let mut shell = folder.program("sh");
                let ran = Ran::from(
                    shell.args(["-ec", &script(block)]).env("PATH", &path).envs(python_module()).output().unwrap(),
                );
                assert_eq!(ran.code, Some(0), "{}:\n{block}\n{}\n{}", page.display(), ran.stdout, ran.stderr);
                count += 1;
            }
        }
    }
    assert!(count >= 10, "only {count} blocks were found");
}

/// As GitHub names a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
    heading.trim_start_matches('#').trim().to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let link = link.split(')').next().unwrap();
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_it = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let is_there =
                if heading.is_empty() { target.exists() } else { std::fs::read_to_string(target).is_ok_and(has_it) };
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}
