//! From a build as the file describes it to programs that have said what they really are.

use std::process::{Command, Stdio};

use super::file::{Build, EACH};
use crate::base::{output, printable};
use crate::determinism::probe::{Facts, Program, run_to_end, short_hash};

/// One row of the matrix: a build, at one SIMD level.
pub(super) struct Variant<'a> {
    pub(super) name: String,
    pub(super) build: &'a Build,
    pub(super) program: Program,
    pub(super) facts: Facts,
    /// Why it takes no part.
    pub(super) unavailable: Option<String>,
}

impl Build {
    pub(super) fn make(&self) -> Result<(), String> {
        let Some([program, arguments @ ..]) = self.build.as_deref() else { return Ok(()) };
        output::say(format_args!("building {}", printable(&self.name)));
        let mut command = Command::new(self.resolved(program));
        command.args(arguments).current_dir(&self.folder).envs(&self.build_env);
        run_to_end(command.stdin(Stdio::null()).stdout(std::io::stderr()))
            .map_err(|cause| format!("its build: {cause}"))
    }

    /// A path to a file, made to work from any folder. Other words stay as they are.
    fn resolved(&self, word: &str) -> String {
        let path = self.folder.join(word);
        if word.contains(std::path::is_separator) && path.is_file() { path.display().to_string() } else { word.into() }
    }

    /// `made` is how its build command ended.
    pub(super) fn variants(&self, made: Result<(), String>) -> Vec<Variant<'_>> {
        let levels = match self.simd.as_deref() {
            Some(EACH) => made.and_then(|()| self.program(None).about()).and_then(|facts| {
                let levels = facts.get("simd_levels").ok_or("it does not list its SIMD levels")?;
                // The best first, since that is what a game runs.
                Ok(levels.rsplit(',').map(|level| (format!("{}, {level}", self.name), Some(level.into()))).collect())
            }),
            _ => made.map(|()| vec![(self.name.clone(), self.simd.clone())]),
        };
        match levels {
            Ok(levels) => levels.into_iter().map(|(name, simd)| self.variant(name, simd.as_deref())).collect(),
            Err(cause) => vec![self.unavailable(self.name.clone(), cause)],
        }
    }

    fn variant(&self, name: String, simd: Option<&str>) -> Variant<'_> {
        let program = self.program(simd);
        match program.about().and_then(|facts| self.with_generator(facts)) {
            Ok(facts) => {
                Variant { name, build: self, program, unavailable: self.unmet_expectation(&facts, simd), facts }
            }
            Err(cause) => self.unavailable(name, cause),
        }
    }

    fn unavailable(&self, name: String, cause: String) -> Variant<'_> {
        Variant { name, build: self, program: Program::default(), facts: Facts::new(), unavailable: Some(cause) }
    }

    fn program(&self, simd: Option<&str>) -> Program {
        let resolved = |words: &[String]| words.iter().map(|word| self.resolved(word)).collect::<Vec<_>>();
        let (env, sets, folder) = (self.env.clone(), self.set.clone(), Some(self.folder.clone()));
        let mut program = Program { words: Vec::new(), folder, env, sets, jobs: self.jobs };
        match self.generator() {
            Some((key, words)) => program.sets.push(format!("generator.{key}={}", toml::Value::from(resolved(words)))),
            None => program.words = resolved(self.run.as_deref().unwrap_or_default()),
        }
        program.env.extend(simd.map(|level| ("TILEPROOF_SIMD".to_owned(), level.to_owned())));
        program
    }

    /// A user's generator cannot be asked what it is, so its command stands for it, with each file's content in place
    /// of its name. How the tileproof that runs it was compiled says nothing about it.
    fn with_generator(&self, mut facts: Facts) -> Result<Facts, String> {
        let Some((_, words)) = self.generator() else { return Ok(facts) };
        let content = |word: &String| match self.folder.join(word) {
            path if path.is_file() => std::fs::read(&path)
                .map(|bytes| short_hash(&bytes))
                .map_err(|cause| format!("{} cannot be read: {cause}", path.display())),
            _ => Ok(word.clone()),
        };
        let words = words.iter().map(content).collect::<Result<Vec<_>, _>>()?;
        facts.retain(|name, _| ["version", "jobs"].contains(&name.as_str()));
        facts.insert("program".into(), short_hash(words.join("\0").as_bytes()));
        Ok(facts)
    }

    fn unmet_expectation(&self, facts: &Facts, simd: Option<&str>) -> Option<String> {
        let text = |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let expected = self.expect.iter().map(|(name, value)| (name.as_str(), text(value)));
        let mut expected = expected.chain(simd.map(|level| ("simd", level.to_owned())));
        expected.find_map(|(name, value)| match facts.get(name) {
            Some(found) if *found == value => None,
            Some(found) => Some(printable(&format!("its {name} is {found}, not {value}"))),
            None => Some(format!("it reports no `{}`", printable(name))),
        })
    }
}

impl Variant<'_> {
    /// Whether comparing the two could show nothing.
    pub(super) fn runs_the_same_as(&self, other: &Self) -> bool {
        // A SIMD level that was asked for counts only if it took effect, and then it is a fact.
        let env = |build: &'_ Build| {
            let mut env = build.env.clone();
            env.remove("TILEPROOF_SIMD");
            env
        };
        self.facts == other.facts && self.build.set == other.build.set && env(self.build) == env(other.build)
    }

    pub(super) fn max_seeds(&self) -> u64 {
        self.build.max_seeds.map_or(u64::MAX, Into::into)
    }

    /// The prover may improve from one version to the next, so its answers are compared only within one.
    pub(super) fn shares_prover_with(&self, other: &Self) -> bool {
        let allowed = [self, other].iter().all(|variant| variant.build.verdicts != Some(false));
        allowed && self.facts.get("version") == other.facts.get("version")
    }
}
