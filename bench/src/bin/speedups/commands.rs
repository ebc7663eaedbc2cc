//! Whole commands, timed by the CPU that their processes use.

use std::io;
use std::process::{Command, Stdio};
use std::time::Duration;

const ROUNDS: usize = 5;

pub struct Row {
    pub name: &'static str,
    arguments: Vec<String>,
    /// How many times as fast the new binary is to be.
    pub target: f64,
}

/// `caves` is a folder of levels, and their recipe.
pub fn all(caves: Option<[&str; 2]>) -> Vec<Row> {
    let row = |name, target, arguments: &[&str]| Row {
        name,
        arguments: arguments.iter().map(|it| it.to_string()).collect(),
        target,
    };
    let checks =
        ["soft_lock", "unreachable_platform", "unreachable_pickup"].map(|it| format!("--set=checks.{it}=warn"));
    let loose = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/recipes/loose.toml");
    let rows = [
        Some(row(
            "100 `platformer` seeds with three checks",
            50.0,
            &["verify", "platformer", "--seeds=1..=100", &checks[0], &checks[1], &checks[2]],
        )),
        Some(row("200 `loose.toml` seeds", 10.0, &["verify", loose, "--seeds=1..=200"])),
        caves.map(|[folder, recipe]| row("`check` of the caves", 15.0, &["check", folder, "--recipe", recipe])),
        Some(row("`verify platformer --each FILE`", 2.0, &["verify", "platformer", "--each=each.jsonl"])),
        Some(row("30,000 `platformer` seeds", 1.4, &["verify", "platformer", "--seeds=1..=30000"])),
    ];
    rows.into_iter().flatten().collect()
}

impl Row {
    /// Each binary's least time. They take turns, so that both meet the same machine.
    pub fn race(&self, binaries: [&String; 2]) -> io::Result<[Duration; 2]> {
        let (folder, mut least) = (tempfile::tempdir()?, [Duration::MAX; 2]);
        let each = folder.path().join("each.jsonl");
        let arguments = || self.arguments.iter().map(|it| it.replace("each.jsonl", &each.to_string_lossy()));
        for _ in 0..ROUNDS {
            for (binary, least) in binaries.into_iter().zip(&mut least) {
                let before = time_of_children()?;
                let output = Command::new(binary).args(arguments()).arg("--jobs=1").stdout(Stdio::null()).output()?;
                // Exit 1 is a level that fails.
                if !matches!(output.status.code(), Some(0 | 1)) {
                    return Err(io::Error::other(format!("{binary}: {}", String::from_utf8_lossy(&output.stderr))));
                }
                *least = (time_of_children()? - before).min(*least);
            }
        }
        Ok(least)
    }
}

#[cfg(unix)]
fn time_of_children() -> io::Result<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok(Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds() as u64))
}

#[cfg(not(unix))]
fn time_of_children() -> io::Result<Duration> {
    Err(io::Error::other("the CPU time of a child is read on Unix only"))
}
