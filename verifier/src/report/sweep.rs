//! A sweep's pass rates.

use serde_json::{Value, json};

use super::text::verdicts;
use crate::base::json::{FORMAT, line};
use crate::base::{BAD, GOOD, Result, Table, count, percent, printable, styled};
use crate::run::sweep::Axis;
use crate::summary::Summary;

pub(crate) struct Row<'a> {
    /// One for each axis.
    pub(crate) values: &'a [&'a str],
    /// Or why these settings make no sense together.
    pub(crate) summary: Result<Summary>,
}

pub(crate) fn text(axes: &[Axis], rows: &[Row<'_>]) -> String {
    let keys = axes.iter().map(|axis| format!(">{}", printable(&axis.key)));
    let mut table = Table::new(keys.chain([">passed", ">rate", "verdicts", "commonest cause"].map(String::from)));
    let mut refusals = String::new();
    for row in rows {
        let outcome = match &row.summary {
            Ok(summary) => {
                let commonest = summary.causes.iter().max_by_key(|(_, group)| group.seeds);
                let style = if summary.failed() == 0 { GOOD } else { BAD };
                let rate = styled(style, percent(summary.passed, summary.seeds));
                vec![count(summary.passed), rate, verdicts(summary), commonest.map_or("", |(kind, _)| kind).to_owned()]
            }
            Err(problem) => {
                let cause = problem.to_string();
                refusals += &format!("{}: {}\n", printable(&row.values.join(", ")), cause.lines().next().unwrap_or(""));
                ["-", "-", "senseless settings"].map(String::from).to_vec()
            }
        };
        table.row(row.values.iter().map(|value| printable(value)).chain(outcome));
    }
    format!("{table}{}{refusals}", if refusals.is_empty() { "" } else { "\n" })
}

pub(crate) fn json(axes: &[Axis], rows: &[Row<'_>]) -> String {
    let point = |row: &Row<'_>| {
        let typed = |value: &str| serde_json::from_str(value).unwrap_or_else(|_| Value::from(value));
        let settings: Value = axes.iter().zip(row.values).map(|(axis, value)| (&axis.key, typed(value))).collect();
        match &row.summary {
            Ok(summary) => json!({
                "settings": settings,
                "seeds": summary.seeds,
                "passed": summary.passed,
                "failed": summary.failed(),
                "verdicts": summary.verdicts,
                "causes": summary.causes.iter().map(|(kind, group)| (kind, group.seeds)).collect::<Value>(),
            }),
            Err(problem) => json!({ "settings": settings, "error": problem.to_string() }),
        }
    };
    line(&json!({ "format": FORMAT, "points": rows.iter().map(point).collect::<Vec<_>>() }))
}
