//! Joining the shards of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Results, Shard, file};
use crate::base::{Problem, Result, Seeds, bail};

/// The results that the unsplit run gives, or else those of the shards at hand and what is wrong with the rest.
/// Files are read one at a time, so memory does not grow with their number.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<(Results, Option<Problem>)> {
    let mut joined: Option<(&Path, Results)> = None;
    let mut seen = BTreeMap::new();
    let (mut finished, mut unreadable) = (Vec::new(), Vec::new());
    for path in paths {
        let part = match file::read(path) {
            Ok(part) => part,
            Err(problem) => {
                unreadable.push(problem.to_string());
                continue;
            }
        };
        if let Some((first, run)) = &joined
            && let Some(difference) = run.difference(&part)
        {
            bail!("{} and {} are of different runs: {difference}", first.display(), path.display());
        }
        if let Some(twin) = seen.insert(part.shard.number, path) {
            let (twin, path) = (twin.display(), path.display());
            bail!("{twin} and {path} overlap: both hold shard {}", part.shard);
        }
        if part.is_complete() {
            finished.push(part.shard.number);
        }
        match &mut joined {
            None => joined = Some((path, part)),
            Some((_, run)) => absorb(run, part),
        }
    }
    let Some((_, run)) = joined else { return Err(Problem::new(unreadable.join("\n"))) };
    let count = run.shard.count;
    finished.sort_unstable();
    let missing = Seeds::of((1..=count).filter(|number| finished.binary_search(number).is_err()));
    let rerun = (!missing.is_empty()).then(|| {
        let (list, first) = (missing.to_string().replace("..=", "-"), missing.iter().next().unwrap_or(1));
        let shards = if missing.len() == 1 { "shard" } else { "shards" };
        format!("missing or unfinished: {shards} {list} of {count}; rerun each, starting with --shard {first}/{count}")
    });
    let gap = match unreadable.is_empty() {
        true => rerun.map(|rerun| Problem::new(rerun).incomplete()),
        false => Some(Problem::new(unreadable.into_iter().chain(rerun).collect::<Vec<_>>().join("\n"))),
    };
    Ok((Results::new(Shard::WHOLE, run.recipes), gap))
}

fn absorb(run: &mut Results, part: Results) {
    for (recipe, other) in run.recipes.iter_mut().zip(part.recipes) {
        recipe.fill_in_from(&other);
        recipe.summary.merge(other.summary);
        recipe.regressions.merge(other.regressions);
        recipe.nanoseconds += other.nanoseconds;
    }
}
