//! The grid of settings that a sweep tries.

use std::str::FromStr;

/// More than anyone would read, and each costs a whole run.
pub(crate) const MAX_POINTS: usize = 10_000;
const MAX_DECIMALS: usize = 9;

/// One `--vary`: a key and the values that it takes, as they would be typed for `--set`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = "write KEY=A..=B, KEY=A..=B:STEP or KEY=A,B,C";
        let (key, values) =
            text.split_once('=').filter(|(key, values)| !key.is_empty() && !values.is_empty()).ok_or(form)?;
        let mut all = Vec::new();
        for part in split_values(values) {
            match part.split_once("..").filter(|_| part.starts_with(|c: char| c.is_ascii_digit() || c == '-')) {
                Some((first, rest)) => all.extend(range(first, rest)?),
                None => all.push(part.to_owned()),
            }
        }
        Ok(Self { key: key.trim().to_owned(), values: all })
    }
}

/// Splits at the commas that are outside lists, tables and quotes.
fn split_values(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0, None);
    let is_separator = move |c: char| {
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            (Some(open), _) if c == open => quote = None,
            _ => {}
        }
        c == ',' && depth == 0 && quote.is_none()
    };
    text.split(is_separator).map(str::trim)
}

/// Counts in units of the last decimal typed, so that 0.1 and 0.2 make 0.3. That unit is also the default step.
fn range(first: &str, rest: &str) -> Result<Vec<String>, String> {
    let (inclusive, rest) = rest.strip_prefix('=').map_or((false, rest), |rest| (true, rest));
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let decimals_of = |number: &str| number.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let decimals = [first, last].into_iter().chain(step).map(decimals_of).max().unwrap_or(0).min(MAX_DECIMALS);
    let scale = 10_f64.powi(decimals as i32);
    let units = |number: &str| match number.trim().parse::<f64>() {
        Ok(value) if (value * scale).abs() < 1e15 => Ok((value * scale).round() as i64),
        _ => Err(format!("`{number}` is not a number that a sweep can count to")),
    };
    let (first, last, step) = (units(first)?, units(last)? - i64::from(!inclusive), step.map_or(Ok(1), units)?);
    if step <= 0 || last < first {
        return Err("a range must rise, by a step above 0".to_owned());
    }
    if (last - first) / step >= MAX_POINTS as i64 {
        return Err(format!("the limit is {MAX_POINTS} settings; give a larger step, as in 250..=350:10"));
    }
    Ok((first..=last).step_by(step as usize).map(|units| format!("{:.decimals$}", units as f64 / scale)).collect())
}

/// Every choice of one value for each axis, the last axis changing fastest. Nothing if there are too many.
pub(crate) fn points(axes: &[Axis]) -> Option<Vec<Vec<&str>>> {
    axes.iter().try_fold(vec![Vec::new()], |points, axis| {
        let extend = |point: &Vec<_>| {
            axis.values.iter().map(|value| [&point[..], &[value.as_str()]].concat()).collect::<Vec<_>>()
        };
        (points.len() * axis.values.len() <= MAX_POINTS).then(|| points.iter().flat_map(extend).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, String> {
        text.parse().map(|axis: Axis| axis.values.join(" "))
    }

    #[test]
    fn ranges_step_in_exact_decimals() {
        assert_eq!(values("k=2..=4").unwrap(), "2 3 4");
        assert_eq!(values("k=0.1..=0.3").unwrap(), "0.1 0.2 0.3");
        assert_eq!(values("k=250..350:50,njin").unwrap(), "250 300 njin");
    }

    #[test]
    fn lists_tables_and_paths_are_single_values() {
        assert_eq!(values("k=[1,2],{a=1,b='],'},../a.xml").unwrap(), "[1,2] {a=1,b='],'} ../a.xml");
    }

    #[test]
    fn senseless_ranges_are_refused() {
        for text in ["k", "k=", "k=4..=2", "k=1..=2:0", "k=0..=1e9", "k=1..b", "k=0..=inf"] {
            assert!(values(text).is_err(), "{text}");
        }
    }
}
