//! What a generator really makes, for the page.

use serde::{Deserialize, Serialize};

use super::Summary;
use crate::recipe::Recipe;
use crate::run::Examiner;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Variety {}

impl Variety {
    pub(super) fn add(&mut self, _seen: &Examiner<'_>) {}

    pub(super) fn merge(&mut self, _other: Self) {}
}

impl Summary {
    /// Makes the pictures of the seeds that this summary names, so that a page needs no recipe.
    pub(crate) fn illustrate(&mut self, _recipe: &Recipe) {}
}
