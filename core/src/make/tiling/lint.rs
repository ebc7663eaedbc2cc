use std::collections::BTreeSet;

use super::rules::ListFault;
use super::solver::Solver;
use super::{Rules, Tiling};
use crate::map::lean::Order;
use crate::map::named::named_enum;
use crate::{Compat, Error, Generator, Side, Tile};

const PLACES: [&str; 4] = ["above it", "to its right", "below it", "to its left"];

named_enum! {
    /// The kinds of [`Lint`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum LintKind {
        /// No map of this size obeys the rules, `allowed` and `connected`.
        Unsatisfiable = "unsatisfiable",
        /// Nothing may lie on one side of a tile or a window, so it fits only against that edge of a map.
        NoPartner = "no_partner",
        /// A tile or a window fits in no cell of this map.
        NeverAppears = "never_appears",
        /// A pair names a tile that the rules do not list.
        Dangling = "dangling",
        /// A tile or a pair is listed more than once.
        Duplicate = "duplicate",
        /// A sample shows every pair of its tiles, so maps from its pairs are noise. It is a hint, and no fault.
        ForbidsNothing = "forbids_nothing",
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
        let choices = rules.choices();
        for &tile in rules.tiles().iter().filter(|_| rules.patterns().is_none()) {
            for (side, place) in Side::ALL.into_iter().zip(PLACES) {
                if rules.partners(tile, side).next().is_none() {
                    add(LintKind::NoPartner, Some(tile), format!("{} allows no tile {place}", rules.label(tile)));
                }
            }
        }
        for (side, place) in Side::ALL.into_iter().zip(PLACES) {
            let is_alone = |choice: usize| choices.partners(choices.tiles()[choice], side).next().is_none();
            if let Some(windows) = windows_where(rules, is_alone) {
                add(LintKind::NoPartner, None, format!("{windows} allows no window {place}"));
            }
        }
        match Solver::new(self, Compat::Default).possible_choices() {
            Err(proof) => add(LintKind::Unsatisfiable, None, proof.message),
            Ok(possible) => {
                let nowhere = format!("fits in no cell of this {} x {} map", self.width, self.height);
                let parts = |choice| (0..rules.span() * rules.span()).map(move |part| rules.tile_of(choice, part));
                let shown: BTreeSet<_> = (0..possible.len()).filter(|&it| possible[it]).flat_map(parts).collect();
                for &tile in rules.tiles().iter().filter(|tile| !shown.contains(tile)) {
                    add(LintKind::NeverAppears, Some(tile), format!("{} {nowhere}", rules.label(tile)));
                }
                if let Some(windows) = windows_where(rules, |choice| !possible[choice]) {
                    add(LintKind::NeverAppears, None, format!("{windows} {nowhere}"));
                }
            }
        }
        let tiles = rules.tiles();
        let allows_all = |side| tiles.iter().all(|&tile| rules.partners(tile, side).count() == tiles.len());
        if rules.are_pairs_of_a_sample() && tiles.len() > 1 && allows_all(Side::Right) && allows_all(Side::Down) {
            let message = "the sample shows every pair of its tiles, so maps are noise; \
                           `pattern = 3` learns its 3 x 3 windows instead";
            add(LintKind::ForbidsNothing, None, message.to_owned());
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
        lints.order_by_key(|lint| lint.kind);
        Ok(lints)
    }
}

/// Names the windows that `holds` picks by their position, in one phrase, since a sample may have hundreds.
fn windows_where(rules: &Rules, holds: impl Fn(usize) -> bool) -> Option<String> {
    let all = rules.patterns()?.iter();
    let count = all.len();
    let mut picked = all.enumerate().filter(|(choice, _)| holds(*choice));
    let first = format!("the window at {} of the sample", picked.next()?.1.1.first);
    Some(match picked.count() {
        0 => first,
        more => format!("{first}, like {more} more of its {count},"),
    })
}
