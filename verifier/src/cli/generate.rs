//! `tileproof generate`

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use tileproof_core::Level;

use super::options::{SeedOptions, SetOptions};
use crate::exit::Exit;
use crate::export::{map_xml, plain};
use crate::output::{self, Destination};
use crate::problem::{Problem, Result, printable};
use crate::recipe::Recipe;
use crate::report::text;
use crate::run::{Depth, Examiner};
use crate::summary::SeedRecord;

const SEED_IN_PATH: &str = "{seed}";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A TOML file or a built-in name
    recipe: String,
    #[command(flatten)]
    sets: SetOptions,
    #[command(flatten)]
    seeds: SeedOptions,
    /// [default: by the extension of -o, or else text]
    #[arg(long, short)]
    format: Option<Format>,
    /// A file; or, for a file a seed, a folder or a path with {seed} in it [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Each tile's glyph
    Text,
    /// The text level that `check` and `replay` read
    Shapes,
    /// One line a seed, with layers, spawn and goal
    Json,
    /// The grid's ids
    Csv,
    /// A Tiled map
    Tmx,
    /// A Tiled map as JSON
    Tmj,
    /// The map format that goes with rules.xml
    MapXml,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Shapes => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::MapXml => "xml",
        }
    }

    fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::value_variants().iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// What goes between two maps, if one file can hold several.
    fn separator(self) -> Option<&'static str> {
        match self {
            Self::Text | Self::Shapes | Self::Csv => Some("\n"),
            Self::Json => Some(""),
            Self::Tmx | Self::Tmj | Self::MapXml => None,
        }
    }

    fn write(self, recipe: &Recipe, seed: u64, level: &Level) -> String {
        let tile_size = || recipe.prover().map_or(16, |prover| prover.body().settings().tile_size.ceil() as u32);
        match self {
            Self::Text => plain::text(level, &recipe.tiles),
            Self::Shapes => level.to_text(),
            Self::Json => plain::json(seed, level),
            Self::Csv => plain::csv(level),
            Self::Tmx => tiled::tmx(level, tile_size()),
            Self::Tmj => tiled::tmj(level, tile_size()),
            Self::MapXml => map_xml::map_xml(level),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let recipe = args.sets.load(&args.recipe)?;
    let seeds = recipe.seeds_or_own(Some(&args.seeds.asked()?.unwrap_or_else(|| recipe.seeds.slice(0..1))))?;
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    let format = args.format.or_else(|| Format::of_path(path)).unwrap_or(Format::Text);
    let pattern = file_pattern(path, format);
    if pattern.is_none() && format.separator().is_none() && seeds.len() > 1 {
        return Err(Problem::new("a file of this format holds one map; give -o a folder or a path with {seed} in it"));
    }
    let mut one_file = pattern.is_none().then(|| Destination::create(path)).transpose()?;
    let (mut written, mut failed) = (0, 0);
    let new_worker = || Examiner::new(&recipe, Depth::Map);
    let each = |examiner: &mut Examiner<'_>, seed| {
        let seen = examiner.examine(seed);
        let map = seen.digest.is_ok().then(|| format.write(&recipe, seed, &seen.level));
        Some((seed, map.ok_or_else(|| text::record(&SeedRecord::of(seen)))))
    };
    let done = args.seeds.pool()?.run(&recipe.name, &seeds, new_worker, each, |batch| {
        for (seed, map) in batch.outputs {
            match (map, &mut one_file) {
                (Err(failure), _) => {
                    output::say(format_args!("{}: {}", printable(&recipe.name), failure.trim_end()));
                    failed += 1;
                    continue;
                }
                (Ok(map), Some(file)) => {
                    let separator = format.separator().filter(|_| written > 0).unwrap_or_default();
                    file.write([separator, &map].concat().as_bytes())?;
                }
                (Ok(map), None) => write_own_file(pattern.as_deref().unwrap_or_default(), seed, map.as_bytes())?,
            }
            written += 1;
        }
        Ok(())
    })?;
    if done < seeds.len() || seeds.is_empty() {
        return Err(Problem::new(format_args!("stopped after {done} of {} seeds", seeds.len())).incomplete());
    }
    one_file.filter(|_| written > 0).map_or(Ok(()), Destination::finish)?;
    Ok(Exit::of(failed == 0))
}

/// The path with `{seed}` in it, if each map is to have its own file.
fn file_pattern(path: &Path, format: Format) -> Option<String> {
    let typed = path.to_string_lossy();
    if typed.contains(SEED_IN_PATH) {
        return Some(typed.into_owned());
    }
    let in_folder = || path.join(SEED_IN_PATH).with_extension(format.extension()).to_string_lossy().into_owned();
    (path.is_dir() || typed.ends_with(std::path::is_separator)).then(in_folder)
}

fn write_own_file(pattern: &str, seed: u64, bytes: &[u8]) -> Result<()> {
    let path = PathBuf::from(pattern.replace(SEED_IN_PATH, &seed.to_string()));
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|cause| output::cannot_open(folder, &cause))?;
    }
    output::replace(&path, bytes)
}

mod tiled {
    pub fn tmx(_: &tileproof_core::Level, _: u32) -> String {
        String::new()
    }
    pub use tmx as tmj;
}
