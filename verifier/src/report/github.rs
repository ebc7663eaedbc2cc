//! What GitHub Actions shows of a run: annotations, and the step's summary.

use std::path::{Path, PathBuf};

use maud::html;

use super::failures::{Failure, described};
use super::{speed, text};
use crate::base::{Exit, Problem, count, output, paths, plain, printable};
use crate::examined::SeedRecord;

use crate::results::Results;
use crate::speed::Benched;

/// GitHub drops the whole summary of a step if it is past 1 MiB.
const MAX_SUMMARY_BYTES: usize = 1 << 19;
/// What one byte can become in HTML, as `&quot;` does.
const MAX_ESCAPED_BYTES: usize = 6;

pub(crate) struct Annotation {
    level: &'static str,
    /// From the working folder.
    file: Option<PathBuf>,
    title: String,
    message: String,
}

impl Annotation {
    fn error(file: Option<&Path>, title: &str, message: &str) -> Self {
        Self { level: "error", file: file.map(Path::to_owned), title: printable(title), message: plain(message) }
    }

    /// For a level file of `check` that failed or has a warning.
    pub(crate) fn of_level(record: &SeedRecord) -> Option<Self> {
        let kind =
            record.cause.as_ref().map(|cause| &cause.kind).or(record.findings.first().map(|found| &found.kind))?;
        let file = record.file.as_deref().map(|name| level_file(Path::new(""), name));
        let (level, title) = (if record.passed { "warning" } else { "error" }, format!("tileproof check: {kind}"));
        Some(Self { level, file, title, message: plain(&text::record(record)) })
    }

    /// The workflow command that makes it. `root` is the repository's, from which GitHub counts paths.
    pub(crate) fn command(&self, root: &Path) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        let file =
            self.file.as_ref().map(|file| in_repository(file, root).unwrap_or_else(|| file.display().to_string()));
        let file = file.map(|file| format!("file={},", property(&file)));
        let (title, message) = (property(&self.title), data(self.message.trim_end()));
        format!("::{} {}title={title}::{message}", self.level, file.unwrap_or_default())
    }
}

fn in_repository(file: &Path, root: &Path) -> Option<String> {
    let file = output::in_real_folder(file)?;
    let path = file.strip_prefix(root.canonicalize().ok()?).ok()?;
    Some(paths::portable(path))
}

pub(crate) struct Step {
    pub(crate) annotations: Vec<Annotation>,
    /// HTML on one line, in which Markdown leaves users' text alone.
    pub(crate) summary: String,
}

impl Step {
    pub(crate) fn of_results(results: &Results) -> Self {
        let conclusion = plain(&text::conclusion(results));
        let mut annotations = Vec::new();
        if results.exit() == Exit::Incomplete {
            annotations.push(Annotation::error(None, "tileproof", &conclusion));
        }
        for recipe in &results.recipes {
            let (file, title) = (recipe.invocation.file(), format!("{}: caveat", recipe.name));
            let caveat = |caveat: &String| Annotation {
                level: "warning",
                ..Annotation::error(file, &title, &printable(caveat))
            };
            annotations.extend(recipe.caveats.iter().map(caveat));
            annotations.extend(Failure::causes(recipe).iter().flat_map(|failure| annotate("error", failure)));
            annotations.extend(Failure::warnings(recipe).iter().flat_map(|failure| annotate("warning", failure)));
        }
        let table = html! {
            table {
                tr { th { "Recipe" } th { "Result" } th { "Seeds" } th { "Failed" } th { "Verdicts" } }
                @for recipe in &results.recipes {
                    tr {
                        td { code { (printable(&recipe.name)) } }
                        td { (super::html::label(recipe.outcome(results.shard))) }
                        td align="right" { (count(recipe.summary.seeds)) }
                        td align="right" { (count(recipe.failed())) }
                        td {
                            (text::verdicts(&recipe.summary))
                            @if let Some(traps) = text::traps(&recipe.summary.traps) { "; traps: " (traps) }
                        }
                    }
                }
            }
        };
        let mut summary = html! { h3 { "tileproof " (conclusion) } (table) }.into_string();
        for Annotation { level, title, message, .. } in &annotations {
            let details = html! { details open[*level == "error"] { summary { (level) ": " code { (title) } } pre { (message) } } };
            if summary.len() + details.0.len() < MAX_SUMMARY_BYTES {
                summary += &details.0;
            }
        }
        Self::new(annotations, &summary)
    }

    pub(crate) fn of_bench(all: &[Benched<'_>]) -> Self {
        let annotation = |benched: &Benched<'_>| {
            let what = match benched.exit() {
                Exit::Passed => return None,
                Exit::TooSlow => "too slow",
                Exit::Failed => "not timed",
                _ => "not gated",
            };
            let title = format!("{}: {what}", benched.recipe.name);
            Some(Annotation::error(benched.recipe.invocation.file(), &title, &speed::text(benched)))
        };
        let summary = html! { h3 { "tileproof bench" } @for benched in all { pre { (plain(&speed::text(benched))) } } };
        Self::new(all.iter().filter_map(annotation).collect(), &summary.0)
    }

    /// A command that ended with `problem`.
    pub(crate) fn of_problem(problem: &Problem) -> Self {
        Self::of_text("error", &problem.to_string(), vec![Annotation::error(None, "tileproof", &problem.to_string())])
    }

    pub(crate) fn of_levels(conclusion: &str, annotations: Vec<Annotation>) -> Self {
        let messages: String = annotations.iter().map(|annotation| &*annotation.message).collect();
        Self::of_text("check", &format!("{conclusion}{messages}"), annotations)
    }

    /// A gate that is about all of its recipes at once. `file` is what it compares them with.
    pub(crate) fn of_gate(command: &str, file: Option<&Path>, text: &str, exit: Exit) -> Self {
        let failure = (exit != Exit::Passed).then(|| Annotation::error(file, &format!("tileproof {command}"), text));
        Self::of_text(command, text, failure.into_iter().collect())
    }

    /// What `command` printed, with its annotations.
    fn of_text(command: &str, text: &str, annotations: Vec<Annotation>) -> Self {
        let text = plain(text);
        let shown = &text[..text.floor_char_boundary(MAX_SUMMARY_BYTES / MAX_ESCAPED_BYTES)];
        Self::new(annotations, &html! { h3 { "tileproof " (command) } pre { (shown) } }.0)
    }

    fn new(annotations: Vec<Annotation>, html: &str) -> Self {
        Self { annotations, summary: format!("\n{}\n\n", html.replace('\n', "&#10;")) }
    }
}

/// One for each level file that is named, or else one for the whole group, on its recipe.
fn annotate(level: &'static str, failure: &Failure<'_>) -> Vec<Annotation> {
    let title = format!("{}: {}", printable(&failure.recipe.name), failure.headline());
    let recipe = failure.recipe.invocation.file();
    let folder = recipe.and_then(Path::parent).unwrap_or(Path::new(""));
    let examples = failure.group.examples.values().enumerate();
    let annotated =
        examples.filter(|(index, record)| *index == 0 || record.file.is_some()).map(|(_, record)| Annotation {
            level,
            file: record.file.as_deref().map(|name| level_file(folder, name)).or(recipe.map(Path::to_owned)),
            title: title.clone(),
            message: described(failure.recipe, record),
        });
    annotated.collect()
}

/// The file that holds the level which reports call `name`, perhaps as `FILE#LEVEL`.
fn level_file(folder: &Path, name: &str) -> PathBuf {
    let before_each_mark = name.match_indices('#').map(|(at, _)| folder.join(&name[..at]));
    let file = [folder.join(name)].into_iter().chain(before_each_mark).find(|path| path.is_file());
    file.unwrap_or_else(|| folder.join(name))
}
