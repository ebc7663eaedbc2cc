//! What is asked of a finished level: a level goes in, a verdict and findings come out.

use std::collections::HashSet;
use std::sync::Arc;

use tileproof_core::audit::Audit;
use tileproof_core::body::Inputs;
use tileproof_core::internal::{Audited, Rules, Solver};
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{EMPTY, Finding, FindingKind, Level, Scratch, Shape, Shapes, Tile, promises};

/// The layer in which a text level keeps glyphs that its shapes do not tell apart.
pub(crate) const GLYPH_LAYER: &str = "glyphs";

pub(crate) fn glyph_as_tile(glyph: char) -> Tile {
    (glyph as u32 & 0x7fff) as Tile
}

#[derive(Clone, Default)]
pub(crate) struct Checks {
    /// The character, whichever it is. Without one, levels are only valid or invalid.
    pub(crate) solver: Option<Arc<dyn Solver>>,
    /// The team's own game is played, in place of a character.
    pub(crate) has_game: bool,
    /// If the character is a body, that body before any ability.
    pub(crate) prover: Option<Prover>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) audit: Audit,
    /// The window below which a press is tight, also while that check is off.
    pub(crate) tight_jump_ticks: u32,
    /// Whether it is a finding that a level lacks something of its file.
    pub(crate) left_out: bool,
    /// Whether it is a finding that an earlier witness no longer wins.
    pub(crate) lost_witness: bool,
    /// Whether it is a finding that a witness loses in an engine that is a little off.
    pub(crate) fragile_witness: bool,
    /// Findings of these kinds do not fail a seed.
    pub(crate) warnings: Vec<FindingKind>,
    pub(crate) walkable: Walkable,
}

/// What must form one area that holds the spawn. With nothing, that is not checked.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Walkable {
    pub(crate) tiles: Vec<Tile>,
    /// How those tiles appear in a level that has no ids.
    pub(crate) looks: Vec<(char, Shape)>,
    pub(crate) shapes: Vec<Shape>,
    /// Whether a shape is not enough to tell those tiles from the rest.
    pub(crate) needs_ids: bool,
}

impl Walkable {
    pub(crate) fn is_checked(&self) -> bool {
        !self.tiles.is_empty() || !self.shapes.is_empty()
    }

    fn check(&self, level: &Level, scratch: &mut Scratch, findings: &mut Vec<Finding>) {
        let has_ids = (self.looks.is_empty() && !self.needs_ids) || level.shapes != Shapes::standard();
        if has_ids && self.shapes.is_empty() {
            return promises::check_connected(level, &self.tiles, scratch, findings);
        }
        let glyphs = level.layers.first().filter(|layer| layer.name == GLYPH_LAYER).map(|layer| layer.cells.cells());
        if !has_ids && self.needs_ids && glyphs.is_none() && level.layers.len() + level.rooms.len() > 0 {
            let message = "`checks.walkable` lists tiles that this file's shapes do not tell from others; list shapes, such as \"none\"";
            return findings.push(Finding::suspected(
                FindingKind::Disconnected,
                level.spawn.unwrap_or_default(),
                message,
            ));
        }
        // These hide the tile that they stand on.
        let things = level.things.iter().flat_map(|thing| thing.rect.cells());
        let marked: HashSet<_> = level.goals.iter().copied().chain(level.spawn).chain(things).collect();
        let mut mask = Level::new(level.grid.clone(), Shapes::standard());
        mask.spawn = level.spawn;
        for (index, tile) in mask.grid.cells_mut().iter_mut().enumerate() {
            let shape = level.shapes.of(*tile);
            let is_listed = match glyphs.map(|glyphs| glyphs[index]) {
                _ if has_ids => self.tiles.contains(tile),
                None => self.looks.iter().any(|look| look.1 == shape),
                Some(glyph) => {
                    self.looks.iter().any(|look| glyph_as_tile(look.0) == glyph)
                        || (glyph == glyph_as_tile('.') && self.tiles.contains(&EMPTY))
                        || marked.contains(&level.grid.cell_at(index))
                }
            };
            *tile = (is_listed || self.shapes.contains(&shape)).into();
        }
        promises::check_connected(&mask, &[1], scratch, findings);
    }
}

impl Checks {
    pub(crate) fn is_proved(&self) -> bool {
        self.solver.is_some() || self.has_game
    }

    /// The kinds of trap that are looked for.
    pub(crate) fn traps(&self) -> Vec<FindingKind> {
        let kinds = [(FindingKind::DeadEnd, self.audit.dead_end), (FindingKind::SoftLock, self.audit.soft_lock)];
        kinds.into_iter().filter_map(|(kind, is_on)| is_on.then_some(kind)).collect()
    }

    /// Turns on every audit that suits the character. Those that were off only warn.
    pub(crate) fn audit_everything(&mut self) {
        // Those of a game can take its whole budget.
        if self.has_game {
            return;
        }
        let (audit, has_body) = (&mut self.audit, self.prover.is_some());
        // A soft-lock in a walker's level is a dead end too, and a body's pit is no dead end worth the name.
        audit.soft_lock |= has_body;
        audit.dead_end |= !has_body || !self.rules.definitions().is_empty();
        (audit.unreachable_platform, audit.unreachable_area, audit.unreachable_pickup) = (has_body, !has_body, true);
        audit.tight_jump = has_body.then_some(self.tight_jump_ticks);
        self.fragile_witness = has_body;
    }

    /// Runs the checks of the level itself.
    pub(crate) fn inspect(&self, level: &Level, verdict: Option<&Verdict>, scratch: &mut Scratch) -> Audited {
        let mut audited = Audited::default();
        self.walkable.check(level, scratch, &mut audited.findings);
        if let Some((solver, verdict)) = self.solver.as_ref().zip(verdict) {
            let mut audit = self.audit.clone();
            audit.tight_jump = None;
            let Audited { findings, rules_out_traps } = solver.audit(&audit, level, verdict, scratch);
            audited.findings.extend(findings);
            audited.rules_out_traps = rules_out_traps;
        }
        audited
    }

    pub(crate) fn asks_about_witness(&self) -> bool {
        self.fragile_witness || self.audit.tight_jump.is_some()
    }

    /// Gives the witness to show, and runs the checks of that.
    pub(crate) fn add_margin(
        &self,
        level: &Level,
        witness: &Inputs,
        scratch: &mut Scratch,
        findings: &mut Vec<Finding>,
    ) -> Inputs {
        let mut witness = witness.clone();
        let Some(solver) = &self.solver else { return witness };
        // Stored baselines know nothing of this work, so it has a counter of its own.
        let before = std::mem::take(&mut scratch.counters);
        findings.extend(solver.add_margin(level, &mut witness, scratch).filter(|_| self.fragile_witness));
        if self.audit.tight_jump.is_some() {
            let mut audit = Audit::default();
            audit.tight_jump = self.audit.tight_jump;
            let found = solver.audit(&audit, level, &Verdict::Completable(witness.clone()), scratch);
            findings.extend(found.findings.into_iter().filter(|finding| finding.kind == FindingKind::TightJump));
        }
        let spent = std::mem::replace(&mut scratch.counters, before);
        scratch.counters.margin += spent.ticks + spent.planning;
        witness
    }

    /// Of those that are on: `reachability`, and the kind of finding that each of the others makes.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            ("reachability", self.is_proved()),
            (FindingKind::Disconnected.name(), self.walkable.is_checked()),
            (FindingKind::SoftLock.name(), self.audit.soft_lock),
            (FindingKind::DeadEnd.name(), self.audit.dead_end),
            (FindingKind::UnreachableArea.name(), self.audit.unreachable_area),
            (FindingKind::UnreachablePlatform.name(), self.audit.unreachable_platform),
            (FindingKind::UnreachablePickup.name(), self.audit.unreachable_pickup),
            (FindingKind::TightJump.name(), self.audit.tight_jump.is_some()),
            (FindingKind::FragileWitness.name(), self.fragile_witness),
            (FindingKind::LeftOut.name(), self.left_out),
            // As warnings, these are part of every proof.
            (FindingKind::LostWitness.name(), self.lost_witness && !self.warnings.contains(&FindingKind::LostWitness)),
            (
                FindingKind::LeftTheMap.name(),
                self.audit.left_the_map && !self.warnings.contains(&FindingKind::LeftTheMap),
            ),
        ];
        all.into_iter().filter_map(|(name, is_on)| is_on.then_some(name))
    }
}
