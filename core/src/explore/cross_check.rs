//! A complete graph rests on the game's `state` and `load`. Before it gives a verdict, walks from a new start, with no
//! `load`, must do just what it foretells.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::controls::Held;
use super::dice::Dice;
use super::differences::quoted;
use super::engine::{Answer, Fault};
use super::graph::{Edge, Graph, Target, sight_of};
use super::session::{Session, inputs_of};
use super::tree::{NodeId, ROOT};
use crate::play::Outcome;

/// Each edge is walked about so often, within the two bounds on all the ticks.
const TIMES_AN_EDGE: usize = 8;
const LEAST_TICKS: usize = 2000;
const MOST_TICKS: usize = 200_000;
/// A short walk counts as so many, since a start is slow in most games.
const TICKS_FOR_A_START: usize = 4;
const DEATH_WEIGHT: f64 = 0.25;
const LONGEST_STROLL: u32 = 1024;

/// `routes` are walked first.
pub(super) fn cross_check(
    session: &mut Session<'_>,
    graph: &Graph,
    routes: Vec<Vec<Held>>,
    dice: &mut Dice,
) -> Result<(), Fault> {
    let route_to = |state| inputs_of(&graph.tree.route(state));
    let suspects = graph.suspects.iter().map(|&(state, input)| [route_to(state), vec![graph.inputs[input]]].concat());
    let mut first: Vec<_> = routes.into_iter().chain(suspects).rev().collect();
    let edges = graph.states() * graph.inputs.len();
    let mut ticks_left = (edges * TIMES_AN_EDGE).clamp(LEAST_TICKS, MOST_TICKS);
    let half = ticks_left / 2;
    while ticks_left > 0 || !first.is_empty() {
        let is_a_tour = first.is_empty() && ticks_left > half;
        // A tour starts early, while there are still many ways on.
        let states = graph.states() as u32;
        let state = if is_a_tour { dice.of_any_size(states) - 1 } else { dice.below(states) };
        let route = follow(graph, &first.pop().unwrap_or_else(|| route_to(state)));
        let walk = if is_a_tour { tour(graph, route, half, dice) } else { stroll(graph, route, dice) };
        ticks_left = ticks_left.saturating_sub(walk.len().max(TICKS_FOR_A_START));
        if let Some(tick) = first_surprise(session, graph, &walk)? {
            return Err(blame(session, graph, &walk[..tick])?);
        }
    }
    Ok(())
}

/// A tick of a walk: the state that it starts in, and the place of its input.
type Stride = (NodeId, usize);

/// As far as the graph has the game running.
fn follow(graph: &Graph, route: &[Held]) -> Vec<Stride> {
    let mut walk = Vec::new();
    for held in route {
        let Target::State(state) = end_of(graph, &walk) else { break };
        walk.extend(graph.inputs.iter().position(|input| input == held).map(|input| (state, input)));
    }
    walk
}

fn end_of(graph: &Graph, walk: &[Stride]) -> Target {
    walk.last().map_or(Target::State(ROOT), |&(state, input)| graph.edges(state)[input].to)
}

/// Goes on over every edge that it can, and then over them all again. So whatever `state` leaves out, such as a key, is
/// picked up the first time and tried on everything the second.
fn tour(graph: &Graph, mut walk: Vec<Stride>, most_ticks: usize, dice: &mut Dice) -> Vec<Stride> {
    let first_input = dice.below(graph.inputs.len() as u32) as usize;
    for _ in 0..2 {
        // For each state, how many of its inputs have been taken, in turn from `first_input`.
        let mut taken = FxHashMap::<NodeId, usize>::default();
        while let (Target::State(state), true) = (end_of(graph, &walk), walk.len() < most_ticks) {
            let count = *taken.entry(state).and_modify(|count| *count += 1).or_insert(1);
            let (input, has_more) = ((first_input + count) % graph.inputs.len(), |state| {
                taken.get(&state).is_none_or(|&count| count < graph.inputs.len())
            });
            if count <= graph.inputs.len() {
                walk.extend(matches!(graph.edges(state)[input].to, Target::State(_)).then_some((state, input)));
            } else if let Some(way) = way_to(graph, state, has_more) {
                walk.extend(way);
            } else {
                break;
            }
        }
    }
    walk
}

/// A shortest one, to any state that `is_wanted`.
fn way_to(graph: &Graph, from: NodeId, is_wanted: impl Fn(NodeId) -> bool) -> Option<Vec<Stride>> {
    let (mut came_by, mut waiting) = (FxHashMap::<NodeId, Stride>::default(), VecDeque::from([from]));
    while let Some(state) = waiting.pop_front() {
        if is_wanted(state) {
            let mut way: Vec<_> =
                std::iter::successors(came_by.get(&state), |(before, _)| came_by.get(before)).copied().collect();
            way.reverse();
            return Some(way);
        }
        for (input, edge) in graph.edges(state).iter().enumerate() {
            if let Target::State(to) = edge.to
                && to != from
                && !came_by.contains_key(&to)
            {
                came_by.insert(to, (state, input));
                waiting.push_back(to);
            }
        }
    }
    None
}

/// Goes on at random. Deaths would keep every walk short, so they are mostly passed over.
fn stroll(graph: &Graph, mut walk: Vec<Stride>, dice: &mut Dice) -> Vec<Stride> {
    for _ in 0..dice.of_any_size(LONGEST_STROLL) {
        let Target::State(state) = end_of(graph, &walk) else { break };
        let weight = |edge: &Edge| if edge.to == Target::Dead { DEATH_WEIGHT } else { 1.0 };
        walk.push((state, dice.weighted(&graph.edges(state).iter().map(weight).collect::<Vec<_>>())));
    }
    walk
}

/// The first tick that is not as the graph has it. The start is tick 0.
fn first_surprise(session: &mut Session<'_>, graph: &Graph, walk: &[Stride]) -> Result<Option<usize>, Fault> {
    session.start();
    // One at a time, since only the end of a play has a `state`.
    walk.iter().for_each(|&(_, input)| _ = session.play(&graph.inputs[input..=input]));
    let answers = session.send()?;
    let is_foretold = |(&(state, input), answer): (&Stride, &Answer)| {
        let edge = graph.edges(state)[input];
        let ends_so = match edge.to {
            Target::State(to) => answer.outcome == Outcome::Running && answer.state == graph.id(to),
            Target::Won => answer.outcome == Outcome::Won,
            Target::Dead => answer.outcome == Outcome::Dead,
        };
        ends_so && answer.path.first().is_some_and(|&point| sight_of(point) == edge.sight)
    };
    let in_play = || walk.iter().zip(&answers[1..]).position(|tick| !is_foretold(tick)).map(|index| index + 1);
    Ok(if answers[0] == session.first { in_play() } else { Some(0) })
}

/// For a walk whose last tick was a surprise. If the graph's own route to that tick holds, `state` is at fault.
fn blame(session: &mut Session<'_>, graph: &Graph, walk: &[Stride]) -> Result<Fault, Fault> {
    let Some((&(state, input), before)) = walk.split_last() else {
        return Ok(Fault::not_repeatable("tick 0 differs: `start` gave another answer the second time".to_owned()));
    };
    let inputs = |walk: &[Stride]| walk.iter().map(|&(_, input)| graph.inputs[input]).collect::<Vec<_>>();
    let own = follow(graph, &[inputs_of(&graph.tree.route(state)), vec![graph.inputs[input]]].concat());
    let surprise = first_surprise(session, graph, &own)?.or((own == walk).then_some(own.len()));
    Ok(match surprise {
        Some(tick) => Fault::not_repeatable(format!(
            "tick {tick} of {} went another way from `start` than it had before{}",
            quoted(session, &inputs(&own[..tick])),
            if session.can_save { "; `load` may not restore everything" } else { "" },
        )),
        None => Fault::inexact_state(format!(
            "{} and {} give the same `state` at {}, but then {} plays differently; `state` must hold all that the future depends on",
            quoted(session, &inputs(&own[..own.len() - 1])),
            quoted(session, &inputs(before)),
            session.describe(graph.tree.point(state)),
            quoted(session, &[graph.inputs[input]]),
        )),
    })
}
