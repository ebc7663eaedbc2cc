//! JUnit XML: a suite for each recipe, with a case for each check and for each of the lowest failing seeds.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::failures::{Failure, described};
use crate::base::{count, counted, printable};
use crate::examined::SeedRecord;
use crate::results::{RecipeResults, Results, Shard};

/// Every seed gives a level.
const GENERATION: &str = "generation";
const REACHABILITY: &str = "reachability";
/// The level is what its generator's settings or rules promise.
const PROMISES: &str = "promises";

pub(crate) fn xml(results: &Results) -> String {
    let mut report = Report::new("tileproof");
    report.add_test_suites(results.recipes.iter().map(|recipe| suite(recipe, results.shard)));
    report.set_time(Duration::from_nanos(results.recipes.iter().map(|recipe| recipe.nanoseconds).sum()));
    let xml = report.to_string().expect("memory takes any write");
    // XML has no way to write these two.
    xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn suite(recipe: &RecipeResults, shard: Shard) -> TestSuite {
    let name = printable(&recipe.name);
    let (failures, warnings) = (Failure::causes(recipe), Failure::warnings(recipe));
    let is_complete = recipe.is_complete(shard) && !recipe.seeds.is_empty();
    let checks = [GENERATION, PROMISES].into_iter().chain(recipe.checks.iter().map(String::as_str));
    let incomplete = || {
        let done = format!("checked {} of {}", count(recipe.done()), counted(recipe.asked(shard), "seed"));
        failed(NonSuccessKind::Error, "incomplete", &done, "")
    };
    let check_case = |check| {
        let of_check = |all: &[Failure<'_>]| {
            let found = all.iter().filter(|failure| check_of(recipe, failure) == check);
            found.map(|failure| (failure.headline(), failure.example())).unzip::<_, _, Vec<_>, String>()
        };
        let status = match of_check(&failures) {
            (headlines, _) if headlines.is_empty() && is_complete => TestCaseStatus::success(),
            (headlines, _) if headlines.is_empty() => incomplete(),
            (headlines, examples) => failed(NonSuccessKind::Failure, check, &headlines.join("; "), &examples),
        };
        let (mut case, (headlines, examples)) = (TestCase::new(check, status), of_check(&warnings));
        if !headlines.is_empty() {
            case.set_system_out(format!("warning: {}\n{examples}", headlines.join("; ")));
        }
        case
    };
    let regressions = recipe.regressions.failures.values().map(|record| seed_case(recipe, "regression ", record));
    let seeds = recipe.summary.failures.values().map(|record| seed_case(recipe, "", record));
    let unfinished = (!is_complete).then(|| TestCase::new("every seed", incomplete()));
    // Viewers show a case's name and state, and seldom more.
    let caveats = recipe.caveats.iter().map(|caveat| {
        let mut status = TestCaseStatus::skipped();
        status.set_message(printable(caveat));
        TestCase::new(format!("caveat: {}", printable(caveat)), status)
    });
    let mut suite = TestSuite::new(&name);
    for mut case in checks.map(check_case).chain(unfinished).chain(caveats).chain(regressions).chain(seeds) {
        // GitLab joins the files of all shards, and shows only one case of each class and name.
        case.set_classname(if shard == Shard::WHOLE { name.clone() } else { format!("{name} (shard {shard})") });
        suite.add_test_case(case);
    }
    suite.set_time(Duration::from_nanos(recipe.nanoseconds));
    suite.add_property(("seeds", recipe.summary.seeds.to_string().as_str()));
    suite.add_property(("digest", recipe.summary.digest.to_string().as_str()));
    suite
}

fn check_of<'a>(recipe: &RecipeResults, failure: &Failure<'a>) -> &'a str {
    match failure.first().filter(|record| record.cause.as_ref().is_some_and(|cause| cause.kind == failure.kind)) {
        Some(record) if record.digest.is_none() => GENERATION,
        Some(_) => REACHABILITY,
        None if recipe.checks.iter().any(|check| check == failure.kind) => failure.kind,
        None => PROMISES,
    }
}

fn seed_case(recipe: &RecipeResults, prefix: &str, record: &SeedRecord) -> TestCase {
    let denied = record.findings.iter().filter(|finding| finding.denied).map(|finding| &finding.kind);
    let kind = record.cause.iter().map(|cause| &cause.kind).chain(denied).next().unwrap_or(&record.verdict);
    let status = failed(NonSuccessKind::Failure, kind, &printable(record.message_of(kind)), &described(recipe, record));
    TestCase::new(format!("{prefix}{}", printable(&record.title())), status)
}

fn failed(how: NonSuccessKind, kind: &str, message: &str, description: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(how);
    status.set_type(kind).set_message(message).set_description(description);
    status
}
