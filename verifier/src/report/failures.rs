//! A recipe's failures and warnings by kind, as every report lists them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tileproof_core::internal::Order;

use super::text;
use crate::base::{counted, plain, printable};
use crate::examined::SeedRecord;
use crate::results::RecipeResults;
use crate::summary::Group;

pub(super) struct Failure<'a> {
    pub(super) recipe: &'a RecipeResults,
    pub(super) kind: &'a str,
    pub(super) group: &'a Group,
    pub(super) is_regression: bool,
}

impl<'a> Failure<'a> {
    /// Those of regression seeds, then the commonest first.
    pub(super) fn causes(recipe: &'a RecipeResults) -> Vec<Self> {
        let mut all = Self::sorted(recipe, &recipe.regressions.causes, true);
        all.extend(Self::sorted(recipe, &recipe.summary.causes, false));
        all
    }

    pub(super) fn warnings(recipe: &'a RecipeResults) -> Vec<Self> {
        Self::sorted(recipe, &recipe.summary.warnings, false)
    }

    fn sorted(recipe: &'a RecipeResults, groups: &'a BTreeMap<String, Group>, is_regression: bool) -> Vec<Self> {
        let mut all: Vec<_> = groups.iter().map(|(kind, group)| Self { recipe, kind, group, is_regression }).collect();
        all.order_by_key(|failure| Reverse(failure.group.seeds));
        all
    }

    /// `12 seeds`, `1 regression seed`
    pub(super) fn seeds(&self) -> String {
        counted(self.group.seeds, if self.is_regression { "regression seed" } else { "seed" })
    }

    pub(super) fn headline(&self) -> String {
        format!("{} in {}", self.kind, self.seeds())
    }

    pub(super) fn first(&self) -> Option<&'a SeedRecord> {
        self.group.examples.values().next()
    }

    pub(super) fn example(&self) -> String {
        self.first().map(|record| described(self.recipe, record)).unwrap_or_default()
    }
}

/// Lines of plain text: the verdict, the findings, and the command that shows more.
pub(super) fn described(recipe: &RecipeResults, record: &SeedRecord) -> String {
    let command = recipe.invocation.explain_command(record.seed).map(|command| format!("$ {}\n", printable(&command)));
    plain(&text::record(record)) + &command.unwrap_or_default()
}
