//! The way from a game that has started to its verdict.

use super::controls::Held;
use super::cross_check::cross_check;
use super::dice::Dice;
use super::differences::{first_difference, quoted};
use super::engine::{Fault, Point};
use super::guide::Guide;
use super::search::Search;
use super::session::{Run, Session, inputs_of};
use super::shorten::shorten;
use super::traps;
use super::tree::NodeId;
use crate::play::{Cause, CauseKind, Outcome};
use crate::{Cell, Finding, FindingKind, Level};

/// What is asked about one seed.
#[derive(Default)]
pub struct Question<'a> {
    /// For the explorer's dice.
    pub seed: u64,
    /// If it has a goal, the explorer looks that way first.
    pub level: Option<&'a Level>,
    /// The kinds of trap to look for: `DeadEnd` and `SoftLock`.
    pub traps: Vec<FindingKind>,
    /// The witness of an earlier run, to be played first.
    pub earlier: Option<&'a str>,
    /// Whether somebody will read the witness. One that goes with a finding is always shortened.
    pub wants_it_short: bool,
}

/// A game's verdict.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// The run wins.
    Completable,
    /// All that can be reached was tried.
    Impossible(Cause),
    /// Neither could be shown.
    Undecided(Cause),
}

impl Ending {
    /// As [`Verdict::name`](crate::prove::Verdict::name) has it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Completable => "completable",
            Self::Impossible(_) => "impossible",
            Self::Undecided(_) => "undecided",
        }
    }

    /// Why it is not completable.
    pub fn cause(&self) -> Option<&Cause> {
        match self {
            Self::Completable => None,
            Self::Impossible(cause) | Self::Undecided(cause) => Some(cause),
        }
    }
}

/// What playing a game showed.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// The verdict.
    pub ending: Ending,
    /// The witness, or else the run that got furthest.
    pub run: Run,
    /// Its inputs, in words.
    pub inputs: String,
    /// Every cell that the character was seen alive in, in row order.
    pub reached: Vec<Cell>,
    /// Traps, and an earlier witness that lost.
    pub findings: Vec<Finding>,
    /// Those of the session's ticks that were played before the verdict was known.
    pub search_ticks: u64,
}

/// Plays until there is a verdict.
pub fn prove(session: &mut Session<'_>, question: &Question<'_>) -> Result<Played, Fault> {
    let (settings, start, mut findings) = (session.settings, session.origin(), Vec::new());
    let earlier = question.earlier.map(|text| play_earlier(session, text)).transpose()?;
    let earlier = earlier.and_then(|played| played.map_err(|lost| findings.push(lost)).ok());
    let guide = question.level.and_then(Guide::new);
    let mut search = Search::new(session, guide.as_ref(), Dice::new(question.seed, 0), settings.ticks);
    let is_running = session.first.outcome == Outcome::Running;
    if is_running && earlier.is_none() {
        search.find_a_win(session)?;
    }
    let search_ticks = session.ticks();
    let is_won = earlier.is_some() || search.win().is_some() || session.first.outcome == Outcome::Won;
    if is_running && (!is_won || !question.traps.is_empty()) {
        findings.extend(settle_graph(session, &mut search, question, is_won)?);
    }
    search.note_what_was_reached();
    let (ending, run) = if let Some(run) = earlier {
        (Ending::Completable, run)
    } else if is_won {
        let wants_it_short = question.wants_it_short || !findings.is_empty();
        (Ending::Completable, witness(session, &search, wants_it_short.then(|| Dice::new(question.seed, 2)))?)
    } else {
        let run = Run { start, steps: search.reached.furthest(), outcome: session.first.outcome };
        (no_win(session, &search, run.end(), search_ticks), run)
    };
    if run.outcome == Outcome::Won && run.steps.is_empty() {
        findings.push(Finding::proved(
            FindingKind::SpawnOnGoal,
            settings.cell_of(start),
            "the game is won before its first tick",
        ));
    }
    run.points().for_each(|point| search.reached.add(point));
    let (reached, inputs) = (search.reached.cells().collect(), settings.controls.spell(&run.inputs()));
    Ok(Played { ending, run, inputs, reached, findings, search_ticks })
}

/// The run if it still wins, or else a finding that says where it loses.
fn play_earlier(session: &mut Session<'_>, text: &str) -> Result<Result<Run, Finding>, Fault> {
    let (at, how) = match session.settings.controls.parse(text) {
        Err(error) => (session.origin(), format!("does not fit the controls: {}", error.message)),
        Ok(inputs) => match session.replay(&inputs)? {
            run if run.outcome == Outcome::Won => return Ok(Ok(run)),
            run => {
                let fate = if run.outcome == Outcome::Dead { "dies" } else { "ends short of the goal" };
                let (tick, place) = (run.steps.len(), session.describe(run.end()));
                (run.end(), format!("{fate} in tick {tick} of {}, at {place}", inputs.len()))
            }
        },
    };
    let lost =
        Finding::proved(FindingKind::LostWitness, session.settings.cell_of(at), format!("the earlier witness {how}"));
    Ok(Err(Finding { witness: Some(text.to_owned()), ..lost }))
}

/// Finishes the graph if traps are asked for, and checks it against the game if anything is to rest on it.
fn settle_graph(
    session: &mut Session<'_>,
    search: &mut Search<'_>,
    question: &Question<'_>,
    is_won: bool,
) -> Result<Vec<Finding>, Fault> {
    let kinds = if is_won { &question.traps[..] } else { &[] };
    if is_won {
        search.finish_graph(session)?;
    }
    let mut routes = search.stray_routes(session);
    let Some(graph) = search.complete_graph() else {
        return Ok(kinds.iter().map(|&kind| traps::unchecked(session, kind)).collect());
    };
    let (findings, states): (Vec<_>, Vec<_>) =
        kinds.iter().filter_map(|&kind| traps::find(session, graph, kind)).unzip();
    routes.extend(states.into_iter().map(|state| inputs_of(&graph.tree.route(state))));
    routes.extend(question.earlier.and_then(|text| session.settings.controls.parse(text).ok()));
    cross_check(session, graph, routes, &mut Dice::new(question.seed, 1))?;
    Ok(findings)
}

/// A win that has held from a new start. With dice, it is shortened first.
fn witness(session: &mut Session<'_>, search: &Search<'_>, dice: Option<Dice>) -> Result<Run, Fault> {
    let found =
        Run { start: session.origin(), steps: search.win().cloned().unwrap_or_default(), outcome: Outcome::Won };
    let is_shortest = search.graph.as_ref().is_some_and(|graph| graph.win.is_some());
    if let Some(mut dice) = dice.filter(|_| !is_shortest) {
        let shorter = shorten(session, found.steps.clone(), &search.wanderer.tactics.steering, &mut dice)?;
        if shorter != found.steps {
            let run = session.replay(&inputs_of(&shorter))?;
            if run.outcome == Outcome::Won {
                return Ok(run);
            }
        }
    }
    let inputs: Vec<Held> = found.inputs();
    let again = session.replay(&inputs)?;
    let Some((tick, [before, now])) =
        first_difference(session, [&found, &again]).filter(|_| again.outcome != Outcome::Won)
    else {
        return Ok(again);
    };
    Err(Fault::not_repeatable(format!(
        "a win did not hold when it was played again from `start`: tick {tick} differs, {now} and not {before}, after {}; \
         `tileproof adapter` tests why",
        quoted(session, &inputs[..tick]),
    )))
}

fn no_win(session: &Session<'_>, search: &Search<'_>, end: Point, ticks: u64) -> Ending {
    let cause = |kind, what: String| {
        let message = format!("{what}; the character got as far as {}", session.describe(end));
        Cause::new(kind, Some(session.settings.cell_of(end)), message)
    };
    match search.complete_graph() {
        _ if session.first.outcome == Outcome::Dead => {
            Ending::Impossible(cause(CauseKind::FatalSpawn, "the game is lost before its first tick".to_owned()))
        }
        Some(graph) if !graph.has_ids() => {
            let last = graph.tree.tick(graph.states() as NodeId - 1) + 1;
            Ending::Impossible(cause(CauseKind::AllTried, format!("all inputs were tried, and all die by tick {last}")))
        }
        Some(graph) => Ending::Impossible(cause(
            CauseKind::AllTried,
            format!(
                "all inputs were tried in every state that can be reached (there are {}), and none wins",
                graph.states()
            ),
        )),
        None => {
            let limit = if ticks < session.settings.ticks {
                ", in which there were too many kinds of progress to remember"
            } else {
                ""
            };
            Ending::Undecided(cause(CauseKind::OutOfBudget, format!("no win in {ticks} ticks{limit}")))
        }
    }
}
