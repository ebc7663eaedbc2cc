//! The walker's verdicts, checks and replays.

use std::sync::Arc;

use super::allowance::{Allowance, OverBudget};
use super::areas::Areas;
use super::estimate::{Errands, MAX_STOPS};
use super::floor::Floor;
use super::game::Walker;
use super::graph::Graph;
use super::ground::Ground;
use super::shortest::shortest;
use super::trail::{Paths, Trail};
use super::traps::{Traps, unfinished};
use crate::decide::{Audit, Audited, Exit, Solver, Survey, lacking_goal};
use crate::play::{Appearance, Cause, CauseKind, Frames, Game, Inputs, Playback, Player, Story, Verdict};
use crate::things::{Board, Equipped, Keep, Rules, Wardrobe, blame, matter, story};
use crate::{Cell, Error, Finding, FindingKind, Level, Scratch};

/// With more gifts to fetch than the estimate can order, a shortest round is seldom found. It gets one part in this
/// many of the budget.
const LONG_ROUND_SHARE: u64 = 64;

struct WalkerSolver {
    player: Equipped<Walker>,
    budget: u64,
}

/// The walker as one solver among others. `budget` is in states.
// Never inlined, so that the generic code behind it is compiled in this crate and at its opt-level.
#[inline(never)]
pub fn walker(walker: Walker, rules: Arc<Rules>, budget: u64) -> Arc<dyn Solver> {
    Arc::new(WalkerSolver { player: Equipped { wardrobe: Wardrobe::of_one(walker), rules }, budget })
}

impl WalkerSolver {
    fn walker(&self) -> &Walker {
        &self.player.wardrobe.outfits[0]
    }

    /// Where it starts, alive.
    fn spawn(&self, level: &Level) -> Result<Cell, Cause> {
        let game = self.walker().enter(level);
        let spawn = game.start(0)?;
        let dies =
            || Cause::new(CauseKind::FatalSpawn, Some(spawn), format!("the walker starts on a hazard, at {spawn}"));
        if game.is_dead(&spawn) { Err(dies()) } else { Ok(spawn) }
    }

    /// Lends `work` the level's areas, with a budget of their own.
    fn with_areas<R>(
        &self,
        level: &Level,
        goes_past_goal: bool,
        scratch: &mut Scratch,
        work: impl FnOnce(&mut Areas, &mut Scratch) -> Result<R, OverBudget>,
    ) -> Result<R, OverBudget> {
        let (board, allowance) = (
            Board::new(&self.player.rules, level, Keep::WhatMatters { abilities_commute: true }, false),
            Allowance::new(self.budget, level.grid.cells().len()),
        );
        let graph = Graph::new(*self.walker(), &board, level.spawn.unwrap_or_default(), &allowance);
        let result = graph.and_then(|graph| work(&mut Areas::new(&graph, &allowance, goes_past_goal)?, scratch));
        scratch.counters.states += allowance.states_spent();
        result
    }

    fn decide(&self, areas: &mut Areas, scratch: &mut Scratch) -> Result<Verdict, OverBudget> {
        let graph = areas.graph;
        let Some(choices) = areas.way_to_win()? else {
            let ground = Ground::of(areas);
            let cause = blame(graph.board, &|cell| ground.is_touched(cell), &|targets, what| {
                ground.terrain_cause(targets, what)
            });
            return Ok(Verdict::Impossible(cause));
        };
        let (errands, mut paths) = (Errands::of(graph), Paths::new(graph));
        let share = if errands.gifts.len() > MAX_STOPS { LONG_ROUND_SHARE } else { 1 };
        let allowance = Allowance::new(self.budget / share, graph.floor.places.len());
        let links = shortest(graph, &errands, &mut paths, &allowance);
        scratch.counters.states += allowance.states_spent();
        let mut trail = Trail::new(graph, &mut paths);
        match links {
            Ok(Some(links)) => links.into_iter().try_for_each(|link| trail.hop(link, areas.allowance).map(drop))?,
            Ok(None) | Err(OverBudget) => _ = trail.choose(areas, &choices, true)?,
        }
        Ok(Verdict::Completable(trail.inputs))
    }

    /// Calls `work` with all that the walker gets onto, and whether that is certain to be all.
    fn with_ground<R>(
        &self,
        level: &Level,
        scratch: &mut Scratch,
        work: impl FnOnce(&Ground, bool) -> R,
    ) -> Result<R, OverBudget> {
        self.with_areas(level, true, scratch, |areas, _| {
            let is_all = areas.reach_all().is_ok();
            Ok(work(&Ground::of(areas), is_all))
        })
    }

    fn traps(&self, level: &Level, exit: Exit, scratch: &mut Scratch) -> Vec<Finding> {
        let found = self.with_areas(level, false, scratch, |areas, _| Ok(Traps::find(areas, exit)));
        found.unwrap_or_else(|OverBudget| vec![unfinished(level.spawn.unwrap_or_default(), exit.finding_kind())])
    }

    fn missed_places(&self, audit: &Audit, level: &Level, scratch: &mut Scratch) -> Vec<Finding> {
        let kind = if audit.unreachable_area { FindingKind::UnreachableArea } else { FindingKind::UnreachablePickup };
        let found =
            self.with_ground(level, scratch, |ground, is_all| {
                let mut findings = if audit.unreachable_area { ground.unreachable_areas() } else { Vec::new() };
                let pickups =
                    audit.unreachable_pickup.then(|| ground.missed_pickups(&self.player.rules)).into_iter().flatten();
                findings.extend(pickups.map(|at| {
                    Finding::proved(FindingKind::UnreachablePickup, at, "the walker cannot touch this pickup")
                }));
                if !is_all {
                    findings.dedup_by_key(|finding| finding.kind);
                    findings.iter_mut().for_each(|finding| *finding = unfinished(finding.at, finding.kind));
                }
                findings
            });
        found.unwrap_or_else(|OverBudget| vec![unfinished(level.spawn.unwrap_or_default(), kind)])
    }
}

impl Solver for WalkerSolver {
    fn prove_into(&self, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict) {
        let spawn = match lacking_goal(level, || self.player.rules.goal.anywhere).map_or_else(|| self.spawn(level), Err)
        {
            Ok(spawn) => spawn,
            Err(cause) => return *verdict = Verdict::Impossible(cause),
        };
        if !matter(&self.player.rules, level) {
            let mut witness = verdict.take_empty_witness();
            let found = scratch.with(|floor: &mut Floor, _| {
                floor.lay(self.walker(), level);
                floor.search(self.walker(), spawn, &level.goals, &mut witness)
            });
            if let Some(places) = found {
                scratch.counters.states += places;
                return *verdict = Verdict::Completable(witness);
            }
        }
        let decided = self.with_areas(level, false, scratch, |areas, scratch| self.decide(areas, scratch));
        *verdict = decided.unwrap_or_else(|OverBudget| {
            let message = format!("the level's things make more states than the budget of {}", self.budget);
            Verdict::Undecided(Cause::new(CauseKind::OutOfBudget, Some(spawn), message))
        });
    }

    fn audit(&self, audit: &Audit, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Audited {
        let (rules, mut findings, mut rules_out_traps) = (&self.player.rules, Vec::new(), false);
        let Ok(spawn) = self.walker().enter(level).start(0) else { return Audited::default() };
        if verdict.witness().is_some_and(|witness| witness.ticks() == 0) && !rules.ask_nothing() {
            let message = if rules.goal.anywhere {
                "the walker starts out with all that the goal needs"
            } else {
                "the walker starts out on the goal"
            };
            findings.push(Finding::proved(FindingKind::SpawnOnGoal, spawn, message));
        }
        if audit.soft_lock && (rules.goal.anywhere || !level.goals.is_empty()) && self.spawn(level).is_ok() {
            let traps = self.traps(level, Exit::WinOrDeath, scratch);
            rules_out_traps = traps.is_empty();
            findings.extend(traps);
        }
        // Without things, every step can be taken back.
        if audit.dead_end && verdict.witness().is_some() && matter(rules, level) {
            findings.extend(self.traps(level, Exit::Win, scratch));
        }
        if audit.unreachable_area || audit.unreachable_pickup {
            findings.extend(self.missed_places(audit, level, scratch));
        }
        Audited { findings, rules_out_traps }
    }

    fn survey(&self, level: &Level, _verdict: &Verdict, scratch: &mut Scratch) -> Survey {
        let survey = |ground: &Ground, is_all: bool| Survey {
            reached: ground.cells().filter(|&cell| ground.is_touched(cell)).collect(),
            possible: ground.cells().filter(|&cell| !is_all && ground.is_missed(cell)).collect(),
            unreachable: ground.missed_pickups(&self.player.rules),
            ..Survey::default()
        };
        self.spawn(level).ok().and_then(|_| self.with_ground(level, scratch, survey).ok()).unwrap_or_default()
    }

    fn replay<'a>(&'a self, level: &'a Level, inputs: &'a Inputs, nudge: f64) -> Result<Frames<'a>, Error> {
        if nudge != 0.0 {
            return Err(Error::setting("nudge", "a walker stands in whole cells, so it cannot be nudged"));
        }
        Playback::new(self.player.enter(level), inputs, nudge).map(Playback::frames)
    }

    fn is_won_by(&self, level: &Level, inputs: &Inputs) -> bool {
        match matter(&self.player.rules, level) {
            true => Playback::wins(self.player.enter(level), inputs),
            false => Playback::wins(self.walker().enter(level), inputs),
        }
    }

    fn story(&self, level: &Level, inputs: &Inputs) -> Story {
        story(&self.player, level, inputs)
    }

    fn appearance(&self) -> Appearance {
        self.walker().appearance()
    }
}
