//! JUnit XML: a suite for each recipe, with a case for each check and for each of the lowest failing seeds.

use maud::{Markup, html};

use super::failures::{Failure, described};
use crate::base::{count, counted, printable};
use crate::examined::SeedRecord;
use crate::results::{RecipeResults, Results, Shard};

/// Every seed gives a level.
const GENERATION: &str = "generation";
const REACHABILITY: &str = "reachability";
/// The level is what its generator's settings or rules promise.
const PROMISES: &str = "promises";

struct Case {
    name: String,
    status: Status,
    output: Option<String>,
}

enum Status {
    Passed,
    Skipped { message: String },
    Failed { kind: String, message: String, description: String },
    Incomplete { message: String },
}

pub(crate) fn xml(results: &Results) -> String {
    let suites: Vec<_> = results.recipes.iter().map(|recipe| (recipe, cases(recipe, results.shard))).collect();
    let [tests, skipped, failures, errors] = tally(suites.iter().flat_map(|(_, cases)| cases));
    let time = seconds(results.recipes.iter().map(|recipe| recipe.nanoseconds).sum());
    let root = html! {
        testsuites name="tileproof" tests=(tests) skipped=(skipped) failures=(failures) errors=(errors) time=(time) {
            @for (recipe, cases) in &suites { "\n" (suite(recipe, results.shard, cases)) }
            "\n"
        }
    };
    // XML has no way to write these.
    let is_unwritable = |c| matches!(c, '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", root.0.replace(is_unwritable, "\u{fffd}"))
}

/// How many there are, and how many were skipped, failed and incomplete.
fn tally<'a>(cases: impl IntoIterator<Item = &'a Case>) -> [usize; 4] {
    let mut counts = [0; 4];
    for case in cases {
        counts[0] += 1;
        match case.status {
            Status::Passed => {}
            Status::Skipped { .. } => counts[1] += 1,
            Status::Failed { .. } => counts[2] += 1,
            Status::Incomplete { .. } => counts[3] += 1,
        }
    }
    counts
}

fn seconds(nanoseconds: u64) -> String {
    format!("{:.3}", nanoseconds as f64 / 1e9)
}

fn suite(recipe: &RecipeResults, shard: Shard, cases: &[Case]) -> Markup {
    let ([tests, skipped, failures, errors], name) = (tally(cases), printable(&recipe.name));
    // GitLab joins the files of all shards, and shows only one case of each class and name.
    let class = if shard == Shard::WHOLE { name.clone() } else { format!("{name} (shard {shard})") };
    let time = seconds(recipe.nanoseconds);
    html! {
        testsuite name=(name) tests=(tests) skipped=(skipped) errors=(errors) failures=(failures) time=(time) {
            "\n"
            properties {
                property name="seeds" value=(recipe.summary.seeds) {}
                property name="digest" value=(recipe.summary.digest) {}
            }
            @for case in cases {
                "\n"
                testcase name=(case.name) classname=(class) {
                    @match &case.status {
                        Status::Passed => {}
                        Status::Skipped { message } => skipped message=(message) {},
                        Status::Failed { kind, message, description } => failure message=(message) type=(kind) { (description) },
                        Status::Incomplete { message } => error message=(message) type="incomplete" {},
                    }
                    @if let Some(output) = &case.output { system-out { (output) } }
                }
            }
            "\n"
        }
    }
}

fn cases(recipe: &RecipeResults, shard: Shard) -> Vec<Case> {
    let (failures, warnings) = (Failure::causes(recipe), Failure::warnings(recipe));
    let is_complete = recipe.is_complete(shard) && !recipe.seeds.is_empty();
    let checks = [GENERATION, PROMISES].into_iter().chain(recipe.checks.iter().map(String::as_str));
    let incomplete = || Status::Incomplete {
        message: format!("checked {} of {}", count(recipe.done()), counted(recipe.asked(shard), "seed")),
    };
    let check_case = |check: &str| {
        let of_check = |all: &[Failure<'_>]| {
            let found = all.iter().filter(|failure| check_of(recipe, failure) == check);
            let (headlines, examples): (Vec<_>, String) =
                found.map(|failure| (failure.headline(), failure.example())).unzip();
            (!headlines.is_empty()).then(|| (headlines.join("; "), examples))
        };
        let status = match of_check(&failures) {
            Some((message, description)) => Status::Failed { kind: check.to_owned(), message, description },
            None if is_complete => Status::Passed,
            None => incomplete(),
        };
        let output = of_check(&warnings).map(|(headlines, examples)| format!("warning: {headlines}\n{examples}"));
        Case { name: check.to_owned(), status, output }
    };
    let regressions = recipe.regressions.failures.values().map(|record| seed_case(recipe, "regression ", record));
    let seeds = recipe.summary.failures.values().map(|record| seed_case(recipe, "", record));
    let unfinished = (!is_complete).then(|| Case { name: "every seed".to_owned(), status: incomplete(), output: None });
    // Viewers show a case's name and state, and seldom more.
    let caveats = recipe.caveats.iter().map(|caveat| printable(caveat)).map(|message| Case {
        name: format!("caveat: {message}"),
        status: Status::Skipped { message },
        output: None,
    });
    checks.map(check_case).chain(unfinished).chain(caveats).chain(regressions).chain(seeds).collect()
}

fn check_of<'a>(recipe: &RecipeResults, failure: &Failure<'a>) -> &'a str {
    match failure.first().filter(|record| record.cause.as_ref().is_some_and(|cause| cause.kind == failure.kind)) {
        Some(record) if record.digest.is_none() => GENERATION,
        Some(_) => REACHABILITY,
        None if recipe.checks.iter().any(|check| check == failure.kind) => failure.kind,
        None => PROMISES,
    }
}

fn seed_case(recipe: &RecipeResults, prefix: &str, record: &SeedRecord) -> Case {
    let denied = record.findings.iter().filter(|finding| finding.denied).map(|finding| &finding.kind);
    let kind = record.cause.iter().map(|cause| &cause.kind).chain(denied).next().unwrap_or(&record.verdict);
    let (message, description) = (printable(record.message_of(kind)), described(recipe, record));
    let status = Status::Failed { kind: kind.clone(), message, description };
    Case { name: format!("{prefix}{}", printable(&record.title())), status, output: None }
}
