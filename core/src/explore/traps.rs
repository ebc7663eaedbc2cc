//! Dead ends and soft-locks, read off a complete graph.

use super::controls::MAX_INPUTS;
use super::graph::{Graph, Target};
use super::session::{Session, inputs_of};
use super::tree::NodeId;
use crate::{Finding, FindingKind};

/// The trap of this kind that is nearest to the start, and its state.
pub(super) fn find(session: &Session<'_>, graph: &Graph, kind: FindingKind) -> Option<(Finding, NodeId)> {
    let may_die = kind == FindingKind::SoftLock;
    let has_way_out = graph.leads_to(|end| end == Target::Won || (may_die && end == Target::Dead));
    let state = has_way_out.iter().position(|&has_way_out| !has_way_out)? as NodeId;
    let (point, count) = (graph.tree.point(state), has_way_out.iter().filter(|&&has_way_out| !has_way_out).count());
    let message = format!(
        "no inputs {} from {count} of the {} states that can be reached; the nearest is at {}, after tick {}",
        if may_die { "win or die" } else { "win" },
        graph.states(),
        session.describe(point),
        graph.tree.tick(state),
    );
    let witness = Some(session.settings.controls.spell(&inputs_of(&graph.tree.route(state))));
    Some((Finding { witness, ..Finding::proved(kind, session.settings.cell_of(point), message) }, state))
}

/// A check that could not be made must not pass in silence.
pub(super) fn unchecked(session: &Session<'_>, kind: FindingKind) -> Finding {
    let why = match session.first.state {
        None => "the game gives no `state`".to_owned(),
        Some(_) if session.settings.controls.inputs().is_none() => {
            format!("there are over {MAX_INPUTS} ways to hold the buttons")
        }
        Some(_) => format!("the game has too many states to try in {} ticks (`game.ticks`)", session.settings.ticks),
    };
    Finding::suspected(kind, session.settings.cell_of(session.origin()), format!("this was not checked, since {why}"))
}
