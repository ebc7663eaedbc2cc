//! The `[checks]` table, and the character that it is for.

use std::sync::Arc;

use serde::Deserialize;
use tileproof_core::body::Edge;
use tileproof_core::internal::{platformer, walker};
use tileproof_core::prove::Prover;
use tileproof_core::{Error, FindingKind, Shape};

use super::body::BodyTable;
use super::{GeneratorTable, RecipeTable, Rooms, TileRef, Tiles};
use crate::checks::{Checks, Walkable};

const TIGHT_JUMP_TICKS: u32 = 3;
const MAX_TIGHT_JUMP_TICKS: u32 = 60;
const NO_CHARACTER: &str = "add a [body] table, even an empty one, or a [walker]";

/// Each check is off unless asked for, but for `left_the_map` and `lost_witness`.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub(crate) struct ChecksTable {
    /// A place that the character can reach alive, and can then neither finish from nor die in.
    soft_lock: Severity,
    /// In a level that can be won, a state from which it no longer can: the key was spent on the wrong door.
    dead_end: Severity,
    /// Floor that the walker never stands on.
    unreachable_area: Severity,
    /// A plank that the body cannot stand on.
    unreachable_platform: Severity,
    /// A pickup, or a thing that gives an item, that the character cannot touch.
    unreachable_pickup: Severity,
    /// Tiles or shapes that must form one area, which holds the spawn.
    #[cfg_attr(test, schemars(length(min = 1)))]
    walkable: Option<Vec<TileRef>>,
    /// Something in a level file that the model leaves out or simplifies, such as an enemy.
    left_out: Severity,
    /// The only route found goes out past a side of the map. It warns unless given.
    left_the_map: Option<Severity>,
    /// A witness from `verify --witnesses` no longer wins a [game]. It warns unless given.
    lost_witness: Option<Severity>,
    /// The best witness found loses in an engine that is a little off, such as one that computes in floats.
    fragile_witness: Severity,
    /// The best route found needs a press inside fewer than `tight_jump_ticks`. It can only warn.
    tight_jump: Severity,
    /// 3 unless given.
    tight_jump_ticks: Option<u32>,
    /// The steps that the search may take in one level, or a walker's states, before the verdict is `undecided`.
    search_steps: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Severity {
    #[default]
    Off,
    Warn,
    Deny,
}

impl RecipeTable {
    /// Levels that are `always_proved`, and the platformer generator's, get the default body if there is no character.
    pub(crate) fn checks(&self, tiles: &Tiles, always_proved: bool) -> Result<Checks, Error> {
        let (rules, budget) = (Arc::new(self.rules()?), self.checks.search_steps.unwrap_or(Prover::DEFAULT_BUDGET));
        let has_body =
            self.body.is_some() || always_proved || matches!(self.generator, Some(GeneratorTable::Platformer(_)));
        let mut checks = Checks { rules: Arc::clone(&rules), ..Checks::default() };
        if self.game.is_some() {
            let models =
                [("body", self.body.is_some()), ("walker", self.walker.is_some()), ("goal", self.goal.is_some())];
            if let Some((key, _)) = models.into_iter().find(|(_, is_given)| *is_given) {
                return Err(Error::setting(
                    key,
                    "with a [game], the game itself moves the character and says what wins; remove one",
                ));
            }
            checks.has_game = true;
        } else if let Some(table) = &self.walker {
            if self.body.is_some() {
                return Err(Error::setting(
                    "walker",
                    "the recipe has a [body] too, and levels are proved for one character; remove one",
                ));
            }
            checks.solver = Some(walker(table.build().map_err(|error| error.within("walker"))?, rules, budget));
        } else if has_body {
            let edge = if self.import.rooms == Rooms::Joined { Edge::Wall } else { Edge::Open };
            let body = self
                .body
                .as_ref()
                .unwrap_or(&BodyTable::default())
                .build(edge)
                .map_err(|error| error.within("body"))?;
            let by_height = self.body.as_ref().and_then(BodyTable::jump_by_height);
            let prover = checks.prover.insert(Prover::new(body).with_budget(budget).with_jump_by_height(by_height));
            checks.solver = Some(platformer(self.wardrobe(prover.clone())?, rules));
        } else if self.goal.is_some() {
            return Err(Error::setting("goal", format!("nothing is proved; {NO_CHARACTER}")));
        }
        self.checks.add_to(&mut checks, tiles).map(|()| checks).map_err(|error| error.within("checks"))
    }
}

impl ChecksTable {
    fn add_to(&self, checks: &mut Checks, tiles: &Tiles) -> Result<(), Error> {
        if self.tight_jump == Severity::Deny {
            let cause = "another route may be easier than the one found, so this check cannot deny; write \"warn\"";
            return Err(Error::setting("tight_jump", cause));
        }
        let tight_jump_ticks = self.tight_jump_ticks.unwrap_or(TIGHT_JUMP_TICKS);
        if !(2..=MAX_TIGHT_JUMP_TICKS).contains(&tight_jump_ticks) {
            return Err(Error::setting("tight_jump_ticks", format!("must be from 2 to {MAX_TIGHT_JUMP_TICKS}")));
        }
        let (has_character, has_body) = (checks.solver.is_some(), checks.prover.is_some());
        let left_the_map = self.left_the_map.unwrap_or(if has_body { Severity::Warn } else { Severity::Off });
        let lost_witness = self.lost_witness.unwrap_or(if checks.has_game { Severity::Warn } else { Severity::Off });
        let severities = [
            (FindingKind::SoftLock, self.soft_lock, has_character || checks.has_game),
            (FindingKind::DeadEnd, self.dead_end, has_character || checks.has_game),
            (FindingKind::UnreachableArea, self.unreachable_area, has_character && !has_body),
            (FindingKind::UnreachablePlatform, self.unreachable_platform, has_body),
            (FindingKind::UnreachablePickup, self.unreachable_pickup, has_character),
            (FindingKind::TightJump, self.tight_jump, has_body),
            (FindingKind::FragileWitness, self.fragile_witness, has_body),
            (FindingKind::LeftOut, self.left_out, true),
            (FindingKind::LeftTheMap, left_the_map, has_body),
            (FindingKind::LostWitness, lost_witness, checks.has_game),
        ];
        let unfit = severities.iter().find(|(_, severity, fits)| *severity != Severity::Off && !fits);
        let numbers =
            [("tight_jump_ticks", self.tight_jump_ticks.is_some()), ("search_steps", self.search_steps.is_some())];
        let unfit_key =
            unfit.map(|check| check.0.name()).or(numbers.iter().find(|number| number.1).map(|number| number.0));
        if let Some(key) = unfit_key.filter(|_| checks.has_game) {
            return Err(Error::setting(
                key,
                "this is for a [body] or a [walker]; a [game] has `dead_end` and `soft_lock`, and its budget is `game.ticks`",
            ));
        } else if lost_witness != Severity::Off && !checks.has_game {
            return Err(Error::setting("lost_witness", "this check is for a [game]"));
        } else if !has_character && unfit_key.is_some() {
            return Err(Error::setting("", format!("these checks need a body; {NO_CHARACTER}")));
        } else if let Some((kind, ..)) = unfit {
            let (its_own, given) = if has_body { ("walker", "body") } else { ("body", "walker") };
            return Err(Error::setting(
                kind.name(),
                format!("this check is for a [{its_own}], and would find nothing for a {given}"),
            ));
        }
        checks.warnings = severities.iter().filter(|check| check.1 != Severity::Deny).map(|check| check.0).collect();
        (checks.tight_jump_ticks, checks.left_out) = (tight_jump_ticks, self.left_out != Severity::Off);
        checks.lost_witness = lost_witness != Severity::Off;
        checks.fragile_witness = self.fragile_witness != Severity::Off;
        checks.audit.soft_lock = self.soft_lock != Severity::Off;
        checks.audit.dead_end = self.dead_end != Severity::Off;
        checks.audit.unreachable_area = self.unreachable_area != Severity::Off;
        checks.audit.unreachable_platform = self.unreachable_platform != Severity::Off;
        checks.audit.unreachable_pickup = self.unreachable_pickup != Severity::Off;
        checks.audit.left_the_map = left_the_map != Severity::Off;
        checks.audit.tight_jump = (self.tight_jump != Severity::Off).then_some(tight_jump_ticks);
        checks.walkable =
            self.walkable.as_deref().map(|listed| walkable(listed, tiles)).transpose()?.unwrap_or_default();
        Ok(())
    }
}

fn walkable(listed: &[TileRef], tiles: &Tiles) -> Result<Walkable, Error> {
    if listed.is_empty() {
        return Err(Error::setting("walkable", "name at least one tile, such as \"empty\""));
    }
    let mut walkable = Walkable::default();
    for (index, entry) in listed.iter().enumerate() {
        let shape = Shape::all().find(|shape| matches!(entry, TileRef::Name(name) if name == shape.name()));
        match (tiles.resolve(&format!("walkable.{index}"), entry), shape) {
            (Ok(tile), _) => {
                walkable.tiles.push(tile);
                walkable.looks.extend(tiles.get(tile).map(|named| (named.glyph, named.shape)));
            }
            (Err(_), Some(shape)) => walkable.shapes.push(shape),
            (Err(unknown), None) => return Err(unknown),
        }
    }
    let is_alike = |shape| tiles.iter().any(|other| other.shape == shape && !walkable.tiles.contains(&other.id));
    walkable.needs_ids =
        walkable.looks.len() < walkable.tiles.len() || walkable.looks.iter().any(|look| is_alike(look.1));
    Ok(walkable)
}
