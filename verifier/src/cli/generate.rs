//! `tileproof generate`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use tileproof_core::Level;

use super::painter::{Painter, PictureOptions};
use super::{SeedOptions, SetOptions};
use crate::base::output::{self, Destination};
use crate::base::{Exit, Problem, Result, Seeds, bail, printable, problem};
use crate::examined::SeedRecord;
use crate::formats::export::{map_xml, plain, tiled};

use crate::picture::{MAX_PIXELS, Palette, contact_sheet};
use crate::recipe::Recipe;
use crate::report::text;
use crate::run::{Depth, Examiner, Pool};

const SEED_IN_PATH: &str = "{seed}";
const A_FILE_EACH: &str = "give -o a folder or a path with {seed} in it";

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
    #[command(flatten)]
    pictures: PictureOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Each tile's glyph
    Text,
    /// The text level that `check` and `replay` read
    Shapes,
    /// One line a seed, with layers, spawn, goal and things
    Json,
    /// The grid's ids
    Csv,
    /// A picture, or for many seeds in one file a contact sheet
    Png,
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
            Self::Png => "png",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::MapXml => "xml",
        }
    }

    fn of_path(path: &Path) -> Result<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "jsonl" | "ndjson" => Ok(Self::Json),
            other @ ("jpg" | "jpeg" | "gif" | "bmp" | "svg" | "webp" | "html" | "ldtk" | "tsv") => {
                let known = "name it .txt, .json, .csv, .png, .tmx, .tmj or .xml";
                Err(problem!(path, "maps are not written as .{other}; {known}"))
            }
            typed => {
                Ok(*Self::value_variants().iter().find(|format| format.extension() == typed).unwrap_or(&Self::Text))
            }
        }
    }

    /// What goes between two maps, if one file can hold several.
    fn separator(self) -> Option<&'static str> {
        match self {
            Self::Text | Self::Shapes | Self::Csv => Some("\n"),
            Self::Json => Some(""),
            Self::Png | Self::Tmx | Self::Tmj | Self::MapXml => None,
        }
    }

    fn write(self, recipe: &Recipe, seed: u64, level: &Level, painter: &Painter<'_>) -> Result<Vec<u8>> {
        let tile_size = || recipe.appearance().map_or(16, |appearance| appearance.tile_size.ceil() as u32);
        let text = match self {
            Self::Png => return painter.map(level),
            Self::Text => plain::text(level, &recipe.tiles, &recipe.checks.rules),
            Self::Shapes => plain::with_things(&level.to_text(), level, &recipe.checks.rules),
            Self::Json => plain::json(seed, level),
            Self::Csv => plain::csv(level),
            Self::Tmx => tiled::tmx(level, tile_size()),
            Self::Tmj => tiled::tmj(level, tile_size()),
            Self::MapXml => map_xml::map_xml(level),
        };
        Ok(text.into_bytes())
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let recipe = args.sets.load(&args.recipe)?;
    let seeds = recipe.seeds_or_own(Some(&args.seeds.asked()?.unwrap_or_else(|| recipe.seeds.slice(0..1))))?;
    if seeds.is_empty() {
        return Err(Problem::new("there is no seed to generate").incomplete());
    }
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    let format = args.format.map_or_else(|| Format::of_path(path), Ok)?;
    if format != Format::Png && args.pictures != PictureOptions::default() {
        bail!("--scale, --columns and --tileset are for pictures; add --format png");
    }
    let (painter, maps) =
        (Painter::new(&args.pictures, &recipe)?, Maps { recipe: &recipe, seeds, pool: args.seeds.pool()? });
    let write = |seed, level: &Level| format.write(&recipe, seed, level, &painter);
    if let Some(pattern) = file_pattern(path, format) {
        return maps.each(write, |seed, map| write_own_file(&pattern, seed, &map));
    }
    if format == Format::Png && path == "-" && std::io::stdout().is_terminal() {
        bail!("a terminal cannot show a PNG; name a file with -o");
    }
    let (mut file, mut is_empty) = (Destination::create(path)?, true);
    let mut append = |_, map: Vec<u8>| {
        let separator = if std::mem::take(&mut is_empty) { None } else { format.separator() };
        file.write(&[separator.unwrap_or_default().as_bytes(), &map].concat())
    };
    let exit = match format {
        Format::Text | Format::Shapes if path == "-" && wants_color() => {
            let paint = |seed, level: &Level| {
                let glyphs = write(seed, level)?;
                Ok(Palette::new(&recipe, level).paint_map(level, &String::from_utf8_lossy(&glyphs)).into_bytes())
            };
            maps.each(paint, append)?
        }
        _ if maps.seeds.len() <= 1 || format.separator().is_some() => maps.each(write, append)?,
        Format::Png => {
            let (exit, named) = maps.for_a_contact_sheet()?;
            if !named.is_empty() {
                append(0, painter.contact_sheet(&named)?)?;
            }
            exit
        }
        _ => bail!("a file of this format holds one map; {A_FILE_EACH}"),
    };
    if !is_empty {
        file.finish()?;
    }
    Ok(exit)
}

fn wants_color() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

struct Maps<'a> {
    recipe: &'a Recipe,
    seeds: Seeds,
    pool: Pool,
}

impl Maps<'_> {
    /// Converts the maps in parallel and hands them to `take` in seed order. A seed without a map is reported.
    fn each<T: Send>(
        &self,
        convert: impl Fn(u64, &Level) -> Result<T> + Sync,
        mut take: impl FnMut(u64, T) -> Result<()>,
    ) -> Result<Exit> {
        let (Self { recipe, seeds, pool }, mut exit) = (self, Exit::Passed);
        let each = |examiner: &mut Examiner<'_>, seed| {
            let seen = examiner.examine(seed);
            let map = seen.digest.is_ok().then(|| seen.own_level().and_then(|level| convert(seed, level)));
            Some((seed, map.ok_or_else(|| text::record(&SeedRecord::of(seen)))))
        };
        let done = pool.run(recipe, Depth::Map, seeds, each, |batch| {
            for (seed, map) in batch.outputs {
                match map {
                    Ok(map) => take(seed, map?)?,
                    Err(failure) => {
                        output::say(format_args!("{}: {}", printable(&recipe.name), failure.trim_end()));
                        exit = Exit::Failed;
                    }
                }
            }
            Ok(())
        })?;
        if done < seeds.len() {
            return Err(problem!("stopped after {done} of {} seeds", seeds.len()).incomplete());
        }
        Ok(exit)
    }

    fn for_a_contact_sheet(&self) -> Result<(Exit, Vec<(String, Level)>)> {
        let past = |limit| problem!("a contact sheet holds at most {limit}; {A_FILE_EACH}");
        if self.seeds.len() > contact_sheet::MAX_MAPS {
            return Err(past(format!("{} maps", contact_sheet::MAX_MAPS)));
        }
        let (mut named, mut cells) = (Vec::new(), 0);
        let keep = |seed, level: Level| {
            cells += level.grid.cells().len();
            named.push((self.recipe.source.file(seed).unwrap_or_else(|| format!("seed {seed}")), level));
            if cells > MAX_PIXELS { Err(past(format!("{MAX_PIXELS} cells"))) } else { Ok(()) }
        };
        Ok((self.each(|_, level| Ok(level.clone()), keep)?, named))
    }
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
    output::make_folder_of(&path)?;
    output::replace(&path, bytes)
}
