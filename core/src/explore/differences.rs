//! Where two plays of the same inputs part, in words.

use super::controls::Held;
use super::session::{Run, Session, Step, inputs_of};
use crate::play::Outcome;

const QUOTED_WORDS: usize = 60;

/// In backticks, and cut short if it is long.
pub(super) fn quoted(session: &Session<'_>, inputs: &[Held]) -> String {
    if inputs.is_empty() {
        return "no inputs".to_owned();
    }
    let text = session.settings.controls.spell(inputs);
    let cut = text.match_indices(' ').nth(QUOTED_WORDS - 1).map(|(at, _)| at);
    format!("`{}{}`", &text[..cut.unwrap_or(text.len())], if cut.is_some() { " ..." } else { "" })
}

pub(super) fn quoted_route(session: &Session<'_>, steps: &[Step]) -> String {
    quoted(session, &inputs_of(steps))
}

/// The first tick that differs between two runs, and how each stands after it.
pub(super) fn first_difference(session: &Session<'_>, runs: [&Run; 2]) -> Option<(usize, [String; 2])> {
    let shorter = runs[0].steps.len().min(runs[1].steps.len());
    let outcome = |run: &Run, tick: usize| if tick == run.steps.len() { run.outcome } else { Outcome::Running };
    let moved = runs[0].points().zip(runs[1].points()).position(|(one, other)| one != other);
    let tick = moved.or((outcome(runs[0], shorter) != outcome(runs[1], shorter)).then_some(shorter))?;
    let standing = |run: &Run| {
        let place = session.describe(run.points().nth(tick).unwrap_or_default());
        match outcome(run, tick) {
            Outcome::Running => format!("at {place}"),
            Outcome::Won => format!("at the goal at {place}"),
            Outcome::Dead => format!("dead at {place}"),
        }
    };
    Some((tick, runs.map(standing)))
}
