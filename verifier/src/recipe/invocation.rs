//! How a recipe was named on the command line, so that a failure can end with a command to paste.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::{paths, shell};
use crate::settings::{built_in, is_later_built_in};

/// The built-in recipe that `name` stands for. A user's file keeps a name that a later release took for one.
pub(crate) fn built_in_text(name: &str) -> Option<&'static str> {
    built_in(name).filter(|_| !(is_later_built_in(name) && Path::new(name).is_file()))
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Invocation {
    /// The file or built-in name. A recipe made in Rust has none.
    pub(crate) recipe: Option<String>,
    /// Each `KEY=VALUE`.
    pub(crate) sets: Vec<String>,
}

impl Invocation {
    pub(crate) fn new(recipe: Option<&str>, sets: &[impl AsRef<str>]) -> Self {
        let recipe = recipe.map(|name| paths::portable(Path::new(name)));
        Self { recipe, sets: sets.iter().map(|set| set.as_ref().to_owned()).collect() }
    }

    /// The recipe's file, unless it is built in or made in Rust.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.recipe.as_deref().filter(|name| built_in_text(name).is_none()).map(Path::new)
    }

    /// The arguments that name the same recipe to another command.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let not_a_flag = |name: &String| if name.starts_with('-') { format!("./{name}") } else { name.clone() };
        let sets = self.sets.iter().flat_map(|set| ["--set".to_owned(), set.clone()]);
        self.recipe.iter().map(not_a_flag).chain(sets).collect()
    }

    /// A shell command that shows one seed in depth.
    pub(crate) fn explain_command(&self, seed: u64) -> Option<String> {
        self.recipe.as_ref()?;
        let words: Vec<_> = self.arguments().iter().map(|word| shell::quote(word)).collect();
        Some(format!("tileproof explain {} --seeds {seed}", words.join(" ")))
    }
}
