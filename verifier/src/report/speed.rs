//! What `bench` prints.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::json::{microseconds, spread};
use crate::base::json::{FORMAT, line};
use crate::base::{BAD, GOOD, STRONG, Table, WARNING, caveat_line, count, counted, percent, printable, styled, time};
use crate::speed::{Benched, COMPARED, Change, Comparison, Decision, GENERATE, StageProfile, TOTAL};

pub(crate) fn text(benched: &Benched<'_>) -> String {
    let Benched { recipe, measured, changes, lacking, comparisons, caveats } = benched;
    let mut table = Table::new(["stage", ">p50", ">p99", ">max", ">budget", "slowest seeds"]);
    measured.profile.0.iter().for_each(|stage| table.row(row(stage)));
    let name = styled(STRONG, format_args!("[{}]", printable(&recipe.name)));
    let mut text = format!("{name} {}\n{table}", counted(measured.seeds.len(), "seed"));
    let counted_work = measured.counters.iter().filter(|(_, sum)| **sum > 0);
    let work: Vec<_> = counted_work.map(|(name, &sum)| format!("{} {name}", count(sum))).collect();
    if !work.is_empty() {
        _ = writeln!(text, "work: {}", work.join(", "));
    }
    for stage in measured.profile.0.iter().filter(|stage| stage.is_over_budget()) {
        let share = percent(stage.seeds_over_budget, measured.seeds.len());
        _ = writeln!(text, "{}: {}, in {share} of seeds", styled(BAD, "over budget"), stage.name);
    }
    if let Some(error) = &measured.first_error {
        text += &format!("{}: {}", styled(BAD, "not timed"), super::text::record(error));
    }
    text.extend(changes.as_deref().filter(|changes| !lacking.is_damage || !changes.is_empty()).map(baseline));
    if !lacking.counters.is_empty() {
        let (label, names) =
            (styled(if lacking.is_damage { BAD } else { WARNING }, "not gated"), lacking.counters.join(", "));
        _ = writeln!(text, "{label}: the baseline has no count of {names}; write it again with --save");
    }
    for (stage, comparison) in COMPARED.iter().zip(comparisons.iter().flatten()) {
        _ = writeln!(text, "against the old side, {stage}: {}", compared(comparison));
    }
    text.extend(caveats.iter().map(caveat_line));
    if changes.is_some() && recipe.runs_a_program() {
        text += &caveat_line("a baseline cannot count a program's work; time it with --against-set");
    }
    text
}

fn row(stage: &StageProfile) -> [String; 6] {
    let style = if stage.is_over_budget() { BAD } else { GOOD };
    let is_sum = [GENERATE, TOTAL].contains(&&*stage.name);
    [
        if is_sum { styled(STRONG, &stage.name) } else { format!("  {}", stage.name) },
        time(stage.times.p50()),
        time(stage.times.p99()),
        time(stage.times.max()),
        stage.budget.map(|budget| styled(style, time(budget))).unwrap_or_default(),
        stage.slowest().map(|(seed, _)| seed.to_string()).collect::<Vec<_>>().join(","),
    ]
}

fn baseline(changes: &[Change]) -> String {
    let describe = |Change { counter, baseline, now, regressed }: &Change| {
        let label = if *regressed { styled(BAD, "more work than the baseline") } else { "baseline".to_owned() };
        format!("{label}: {} went from {} to {}\n", printable(counter), count(*baseline), count(*now))
    };
    if changes.is_empty() { "baseline: unchanged\n".to_owned() } else { changes.iter().map(describe).collect() }
}

fn compared(Comparison { ratio, low, high, pairs, decision }: &Comparison) -> String {
    let decision = match decision {
        Decision::Slower => styled(BAD, "slower"),
        Decision::NoSlower => styled(GOOD, "no slower"),
        Decision::Inconclusive => styled(WARNING, "inconclusive"),
    };
    format!("{decision}, {ratio:.3} times its time (99% interval {low:.3} to {high:.3}, {pairs} pairs)")
}

fn stage_json(stage: &StageProfile) -> Value {
    let mut times = spread(&stage.times);
    times["name"] = stage.name.as_str().into();
    times["mean"] = microseconds(stage.mean());
    times["budget"] = stage.budget.map(microseconds).into();
    times["over_budget"] = stage.is_over_budget().into();
    times["slowest"] = stage.slowest().map(|(seed, time)| json!({ "seed": seed, "us": microseconds(time) })).collect();
    times
}

pub(crate) fn json(all: &[Benched<'_>]) -> String {
    let recipe = |benched: &Benched<'_>| {
        let Benched { recipe, measured, changes, lacking, comparisons, caveats } = benched;
        let stage = |name| measured.profile.stage(name).map(stage_json);
        let by_stage = |all: &[Comparison]| {
            COMPARED.iter().zip(all).map(|(stage, one)| (stage.to_string(), json!(one))).collect::<Map<_, _>>()
        };
        json!({
            "name": recipe.name,
            "seeds": measured.seeds.len(),
            "too_slow": benched.is_too_slow(),
            "first_error": measured.first_error.as_ref().map(super::json::record),
            "counters": measured.counters,
            "baseline": changes,
            "baseline_lacks": lacking.counters,
            "caveats": caveats,
            "timing": {
                "generate_us": stage(GENERATE),
                "total_us": stage(TOTAL),
                "stages_us": measured.profile.0.iter().map(stage_json).collect::<Value>(),
                "against": comparisons.as_deref().map(by_stage),
            },
        })
    };
    line(&json!({ "format": FORMAT, "recipes": all.iter().map(recipe).collect::<Value>() }))
}

/// What github-action-benchmark reads with `tool: customSmallerIsBetter`.
pub(crate) fn benchmark_json(all: &[Benched<'_>]) -> String {
    let mut entries = Vec::new();
    for Benched { recipe, measured, .. } in all {
        let mut add = |name: String, unit: &str, value: Value| {
            entries.push(json!({ "name": format!("{} {name}", recipe.name), "unit": unit, "value": value }));
        };
        for stage in [GENERATE, TOTAL].into_iter().filter_map(|name| measured.profile.stage(name)) {
            add(format!("{} p50", stage.name), "µs", microseconds(stage.times.p50()));
            add(format!("{} p99", stage.name), "µs", microseconds(stage.times.p99()));
        }
        for (name, &sum) in measured.counters.iter().filter(|(_, sum)| **sum > 0) {
            add(name.clone(), "per seed", (sum as f64 / measured.seeds.len() as f64).into());
        }
    }
    line(&entries)
}
