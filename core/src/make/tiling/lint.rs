use super::Tiling;
use super::rules::ListFault;
use super::solver::Solver;
use crate::map::named::named_enum;
use crate::{Compat, Error, Generator, Side, Tile};

named_enum! {
    /// The kinds of [`Lint`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum LintKind {
        /// No map of this size obeys the rules and `allowed`.
        Unsatisfiable = "unsatisfiable",
        /// Nothing may lie on one side of a tile, so it fits only against that edge of a map.
        NoPartner = "no_partner",
        /// A tile fits in no cell of this map.
        NeverAppears = "never_appears",
        /// A pair names a tile that the rules do not list.
        Dangling = "dangling",
        /// A tile or a pair is listed more than once.
        Duplicate = "duplicate",
    }
}

/// Something in a set of rules that its author is unlikely to have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lint {
    /// What sort of thing.
    pub kind: LintKind,
    /// The tile concerned, if there is one.
    pub tile: Option<Tile>,
    /// What is wrong, in a designer's words.
    pub message: String,
}

impl Tiling {
    /// Looks for mistakes in the rules, without making a map. Fails on senseless settings.
    ///
    /// All that it reports is certain. It does not search, so rules that pass may still have no map.
    pub fn lint(&self) -> Result<Vec<Lint>, Error> {
        self.validate()?;
        let rules = &self.rules;
        let mut lints = Vec::new();
        let mut add = |kind, tile, message| lints.push(Lint { kind, tile, message });
        for &tile in rules.tiles() {
            for (side, place) in Side::ALL.into_iter().zip(["above it", "to its right", "below it", "to its left"]) {
                if rules.partners(tile, side).next().is_none() {
                    add(LintKind::NoPartner, Some(tile), format!("{} allows no tile {place}", rules.label(tile)));
                }
            }
        }
        match Solver::new(self, Compat::Default).impossible_tiles() {
            Err(proof) => add(LintKind::Unsatisfiable, None, proof.message),
            Ok(tiles) => {
                for tile in tiles {
                    let (label, width, height) = (rules.label(tile), self.width, self.height);
                    let message = format!("{label} fits in no cell of this {width} x {height} map");
                    add(LintKind::NeverAppears, Some(tile), message);
                }
            }
        }
        for list_fault in rules.list_faults() {
            let (kind, tile, fault) = match list_fault {
                ListFault::Dangling { missing, partner } => {
                    let fault = format!("is paired with {} but is not in the rules", rules.label(partner));
                    (LintKind::Dangling, missing, fault)
                }
                ListFault::RepeatedTile(tile) => (LintKind::Duplicate, tile, "is listed more than once".to_owned()),
                ListFault::RepeatedPair { first, second, stacked } => {
                    let place = if stacked { "below it" } else { "to its right" };
                    (LintKind::Duplicate, first, format!("lists {} {place} more than once", rules.label(second)))
                }
            };
            add(kind, Some(tile), format!("{} {fault}", rules.label(tile)));
        }
        lints.sort_by_key(|lint| lint.kind);
        Ok(lints)
    }
}
