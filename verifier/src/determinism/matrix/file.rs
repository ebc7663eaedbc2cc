//! The matrix file: a list of builds.

use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tileproof_core::simd::SimdLevel;

use crate::base::{Problem, Result, output, printable, suggestion};
use crate::determinism::read_versioned;

const VERSION: i64 = 1;
/// Within tileproof's own repository.
const REPOSITORY_MATRIX: &str = "fixtures/determinism/host.toml";
/// What that file builds. A folder with only a copy of the fixtures is not the repository.
const REPOSITORY_CRATE: &str = "verifier/Cargo.toml";
const MANY_THREADS: usize = 4;
/// The `simd` that stands for one run at each level.
pub(super) const EACH: &str = "each";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MatrixTable {
    #[serde(rename = "version")]
    _version: Option<u32>,
    /// Where commands run, from the file's folder.
    #[serde(default)]
    folder: PathBuf,
    builds: Vec<Build>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Build {
    pub(super) name: String,
    pub(super) build: Option<Vec<String>>,
    #[serde(default)]
    pub(super) build_env: BTreeMap<String, String>,
    /// Starts a tileproof or, with `{seed}` in it, a user's generator. With none, this binary runs.
    pub(super) run: Option<Vec<String>>,
    /// Starts a user's generator that stays up.
    pub(super) serve: Option<Vec<String>>,
    #[serde(default)]
    pub(super) env: BTreeMap<String, String>,
    #[serde(default)]
    pub(super) set: Vec<String>,
    pub(super) simd: Option<String>,
    pub(super) jobs: Option<NonZeroUsize>,
    pub(super) max_seeds: Option<NonZeroU64>,
    pub(super) verdicts: Option<bool>,
    /// Facts that it must report.
    #[serde(default)]
    pub(super) expect: BTreeMap<String, toml::Value>,
    #[serde(skip)]
    pub(super) folder: PathBuf,
}

/// The builds of `files`, or else the default ones. `jobs` is for those that name no number of their own.
pub(crate) fn read_builds(files: &[PathBuf], jobs: Option<NonZeroUsize>) -> Result<Vec<Build>> {
    let here = std::env::current_dir().map_err(|cause| Problem::in_file("the working folder", cause))?;
    let is_repository =
        |folder: &&Path| [REPOSITORY_MATRIX, REPOSITORY_CRATE].iter().all(|file| folder.join(file).is_file());
    let repository = here.ancestors().find(is_repository).map(|folder| folder.join(REPOSITORY_MATRIX));
    let mut builds = Vec::new();
    match (files, repository) {
        ([], None) => {
            output::say("comparing this binary with itself; --builds FILE compares other builds");
            builds.extend(this_binary(&here));
        }
        ([], Some(file)) => {
            output::say(format_args!("comparing the builds of {}", file.display()));
            read_into(&mut builds, &file, &here)?;
        }
        _ => files.iter().try_for_each(|file| read_into(&mut builds, file, &here))?,
    }
    builds.iter_mut().for_each(|build| build.jobs = build.jobs.or(jobs));
    Ok(builds)
}

/// If every build brings a generator of its own, the recipe's is never run and may not have been compiled.
/// This `--set` names a program that exists in its place, and each build's then overrides it.
pub(crate) fn stand_in_generator(builds: &[Build]) -> Option<String> {
    let existing = std::env::current_exe().ok().filter(|_| builds.iter().all(|build| build.generator().is_some()))?;
    Some(format!("generator.serve=[{}]", toml::Value::from(existing.to_str()?)))
}

fn this_binary(here: &Path) -> [Build; 2] {
    let on = |name: &str, jobs| Build {
        name: name.into(),
        jobs: NonZeroUsize::new(jobs),
        folder: here.into(),
        ..Build::default()
    };
    [Build { simd: Some(EACH.into()), ..on("this binary", MANY_THREADS) }, on("this binary, one thread", 1)]
}

fn read_into(builds: &mut Vec<Build>, path: &Path, here: &Path) -> Result<()> {
    let document = read_versioned(path, "matrix", VERSION)?;
    let table: MatrixTable = document.read(&[])?;
    let folder = here.join(path).with_file_name("").join(table.folder);
    if !folder.is_dir() {
        return Err(document.problem("folder", "there is no such folder"));
    }
    for (index, build) in table.builds.into_iter().enumerate() {
        build.validate(builds).map_err(|(key, cause)| document.problem(&format!("builds.{index}.{key}"), cause))?;
        builds.push(Build { folder: folder.clone(), ..build });
    }
    Ok(())
}

impl Build {
    fn validate(&self, earlier: &[Self]) -> Result<(), (&'static str, String)> {
        if self.name.trim().is_empty() {
            return Err(("name", "give the build a name for the report".into()));
        }
        if earlier.iter().any(|build| build.name == self.name) {
            return Err(("name", "another build has this name".into()));
        }
        for (key, words) in [("build", &self.build), ("run", &self.run), ("serve", &self.serve)] {
            if words.as_ref().is_some_and(Vec::is_empty) {
                return Err((key, "name a program, then its arguments".into()));
            }
        }
        if self.run.is_some() && self.serve.is_some() {
            return Err(("serve", "give `run` or `serve`, not both".into()));
        }
        if self.build.is_some() && self.run.is_none() && self.serve.is_none() && self.set.is_empty() {
            return Err(("build", "nothing runs what this builds; add `run`".into()));
        }
        let levels = || SimdLevel::all().map(SimdLevel::name).chain([EACH]);
        let Some(typed) = self.simd.as_deref().filter(|typed| levels().all(|level| level != *typed)) else {
            return Ok(());
        };
        Err(("simd", format!("unknown level `{}`; {}", printable(typed), suggestion(typed, levels()))))
    }

    /// For a build of a user's generator, the key of `[generator]` that it replaces and its command.
    pub(super) fn generator(&self) -> Option<(&'static str, &[String])> {
        let run = self.run.as_deref().filter(|words| words.iter().any(|word| word.contains("{seed}")));
        run.map(|words| ("run", words)).or(self.serve.as_deref().map(|words| ("serve", words)))
    }
}
