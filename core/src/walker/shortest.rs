//! A shortest witness among things, by A* from spot to spot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::allowance::{Allowance, OverBudget};
use super::estimate::{Errands, Estimate, FAR, Hops};
use super::graph::{DEATH, Graph};
use super::trail::{AtLink, Paths};

/// The best way so far to a state.
#[derive(Clone, Copy)]
struct Way {
    steps: u32,
    /// The state and the link before it.
    last: Option<(u32, u32)>,
}

fn hops(graph: &Graph, paths: &mut Paths, allowance: &Allowance) -> Result<Hops, OverBudget> {
    let (mut hops, mut last_met_from) = (vec![Vec::new(); graph.nodes.len()], vec![DEATH; graph.links.len()]);
    for (node, spot) in graph.nodes.iter().enumerate().filter_map(|(node, it)| Some((node, it.spot?))) {
        paths.spread(graph, spot, allowance, |link, steps| match graph.links[link].target {
            DEATH => AtLink::Skip,
            target if graph.nodes[target].spot.is_none() => AtLink::GoOn,
            _ => {
                if std::mem::replace(&mut last_met_from[link], node) != node {
                    hops[node].push((link, steps));
                }
                AtLink::Skip
            }
        })?;
        allowance.keep(4 * hops[node].len())?;
    }
    Ok(hops)
}

/// The links at which the hops of a shortest win end.
pub(super) fn shortest(
    graph: &Graph,
    errands: &Errands,
    paths: &mut Paths,
    allowance: &Allowance,
) -> Result<Option<Vec<usize>>, OverBudget> {
    let hops = hops(graph, paths, allowance)?;
    let mut estimate = Estimate::new(graph, &hops, errands, allowance)?;
    let mut ways = IndexMap::<_, _, FxBuildHasher>::from_iter([(graph.start.clone(), Way { steps: 0, last: None })]);
    // Of those that look as good, the one that has gone furthest is first.
    let mut waiting = BinaryHeap::from([(Reverse(0), 0, 0)]);
    while let Some((_, steps, state)) = waiting.pop() {
        let Some(((spot, progress), _)) = ways.get_index(state as usize).filter(|(_, way)| way.steps == steps) else {
            continue;
        };
        let (spot, progress) = (*spot, progress.clone());
        if graph.wins(spot, &progress) {
            let back = std::iter::successors(ways[state as usize].last, |&(before, _)| ways[before as usize].last);
            return Ok(Some(back.map(|(_, link)| link as usize).collect::<Vec<_>>().into_iter().rev().collect()));
        }
        allowance.look(hops[spot].len() * (4 + progress.words().len()))?;
        for &(link, more) in &hops[spot] {
            let Some(after) = graph.follow(link, &progress) else { continue };
            let (target, way) =
                (graph.links[link].target, Way { steps: steps + more, last: Some((state, link as u32)) });
            let (left, entry) = (estimate.steps_from(target, &after), ways.entry((target, after)));
            if left < FAR && !matches!(&entry, Entry::Occupied(known) if known.get().steps <= way.steps) {
                allowance.keep(progress.words().len())?;
                waiting.push((Reverse(way.steps + left), way.steps, entry.insert_entry(way).index() as u32));
            }
        }
    }
    Ok(None)
}
