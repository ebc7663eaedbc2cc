//! `tileproof replay`

mod fit;
mod game;

use std::path::{Path, PathBuf};

use tileproof_core::body::{Frame, Inputs, Outcome};
use tileproof_core::prove::Verdict;
use tileproof_core::{Error, Level, Scratch};

use super::{SeedOptions, SetOptions};
use crate::base::input::read_text;
use crate::base::{Exit, Problem, Result, bail, output, printable, problem};
use crate::formats::import::Importer;
use crate::formats::trace::{self, Comparison, Sample};
use crate::recipe::{FileSettings, Invocation, is_recipe_file};

const WHAT_A_ROW_IS: &str = "A row is the middle of the box's bottom edge after a tick, counted from 1, in pixels from \
                             the grid's top left corner with y downwards";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level file, or FILE#NAME for one level of several; or a recipe with a game
    #[arg(value_name = "LEVEL|RECIPE")]
    level: PathBuf,
    /// Words such as '12R 18RJ 3-', for a game '12:right 3:right+jump', or @FILE [default: a witness from the prover]
    inputs: Vec<String>,
    /// For a recipe with a game, the seed
    #[arg(long, value_name = "SEED", allow_negative_numbers = true)]
    seeds: Option<String>,
    /// The recipe that gives the character, the things and the import mapping
    #[arg(long, value_name = "RECIPE")]
    recipe: Option<String>,
    #[command(flatten)]
    sets: SetOptions,
    /// Start this many pixels further right
    #[arg(long, value_name = "PX", default_value_t = 0.0, allow_negative_numbers = true)]
    nudge: f64,
    /// Print tick,x,y for the feet after each tick
    #[arg(long)]
    trace: bool,
    /// Compare with a game's CSV of tick,x,y, and name the first tick that differs
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Print the [body] table that matches that CSV best, and the error that remains
    #[arg(long, requires = "against", conflicts_with_all = ["trace", "export"])]
    fit: bool,
    /// How far apart the game and the model may be
    #[arg(long, value_name = "PX", default_value_t = 0.05, requires = "against", allow_negative_numbers = true)]
    tolerance: f64,
    /// Write each tick's buttons and position for a game's own test, as .csv or .json
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
}

impl Args {
    fn recorded(&self) -> Result<Option<Vec<Sample>>> {
        self.against.as_deref().map(trace::read).transpose()
    }

    fn cannot_start(&self, error: Error) -> Problem {
        match &*error.key {
            "" => Problem::in_file(&self.level, error),
            _ => problem!("--{error}"),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    if !(0.0..f64::INFINITY).contains(&args.tolerance) {
        bail!("--tolerance: must be 0 or more pixels, not {}", args.tolerance);
    }
    if args.fit {
        return fit::run(args);
    }
    if args.recipe.is_none() && is_recipe_file(&args.level) {
        let recipe = args.sets.load(&args.level.to_string_lossy())?;
        let without =
            || problem!(&args.level, "this is a recipe without a [game]; replay a level file, with this as --recipe");
        return game::run(args, &recipe, recipe.game.as_ref().ok_or_else(without)?);
    } else if args.seeds.is_some() {
        bail!("--seeds goes with a recipe that has a [game], and not with a level file");
    }
    let settings = FileSettings::load(&Invocation::new(args.recipe.as_deref(), &args.sets.sets))?;
    let Some(solver) = &settings.checks.solver else {
        let (recipe, _) = settings.recipe("level", std::slice::from_ref(&args.level))?;
        return game::run(args, &recipe, recipe.game.as_ref().expect("files are always proved"));
    };
    let (level, recorded) = (read_level(&args.level, &settings.importer)?, args.recorded()?);
    let inputs = match &args.inputs[..] {
        words @ [_, ..] => read_inputs(words, |text| text.parse().map(|inputs: Inputs| (inputs.ticks(), inputs)))?,
        [] => {
            let mut verdict = Verdict::default();
            solver.prove_into(&level, &mut Scratch::default(), &mut verdict);
            if let Some(cause) = verdict.cause() {
                return output::print(format_args!("{}: {cause}\n", verdict.name())).map(|()| Exit::Failed);
            }
            let mut witness = verdict.witness().cloned().unwrap_or_default();
            solver.add_margin(&level, &mut witness, &mut Scratch::default());
            output::say(format_args!("witness: {witness}"));
            witness
        }
    };
    let replay = || solver.replay(&level, &inputs, args.nudge).map_err(|error| args.cannot_start(error));
    let end = replay()?.last().expect("a replay has its start");
    if let Some(path) = &args.export {
        trace::export(path, replay()?, end, &inputs, solver.appearance())?;
    }
    if args.trace {
        trace::write_positions(Path::new("-"), replay()?.map(sample_of))?;
    }
    if !level.things.is_empty() {
        for event in solver.story(&level, &inputs).events {
            output::say(format_args!("tick {}: {}", event.tick, printable(&event.deed)));
        }
    }
    let describe = |sample: Sample| {
        let Frame { x, y, keys, grounded, .. } =
            replay().ok().and_then(|mut frames| frames.nth(sample.tick as usize)).unwrap_or(end);
        format!(
            "the model ({x:.4}, {y:.4}) with keys {keys}, {}",
            if grounded { "on the ground" } else { "in the air" }
        )
    };
    conclude(args, recorded, replay()?.map(sample_of), (end.outcome, end.tick), describe)
}

fn sample_of(Frame { tick, x, y, .. }: Frame) -> Sample {
    Sample { tick, x, y }
}

/// Prints how the run ends, and how it agrees with a `recorded` trace. `describe` is for its first sample that does not.
fn conclude(
    args: &Args,
    recorded: Option<Vec<Sample>>,
    replayed: impl Iterator<Item = Sample>,
    (outcome, last_tick): (Outcome, u64),
    describe: impl Fn(Sample) -> String,
) -> Result<Exit> {
    let ending = format!("{} {last_tick}", outcome.name());
    if args.export.as_deref().is_some_and(|path| path == "-") {
        output::say(ending);
    } else {
        output::print(ending + "\n")?;
    }
    let Some((path, samples)) = args.against.as_deref().zip(recorded) else {
        return Ok(Exit::of(outcome == Outcome::Won));
    };
    report_comparison(path, &samples, trace::compare(&samples, replayed, args.tolerance), last_tick, describe)
}

fn read_level(typed: &Path, importer: &Importer) -> Result<Level> {
    let [only] = <[_; 1]>::try_from(importer.read_each(typed, typed)).map_err(|levels| {
        let first = levels.first().map_or("FILE#NAME", |level| &level.name);
        problem!(typed, "it holds {} levels; name one, as in `{first}`", levels.len())
    })?;
    let imported = only.level?;
    for note in &imported.remarks.notes() {
        output::say(format_args!("note: {}", printable(note)));
    }
    Ok(imported.level)
}

/// `parse` also gives the number of ticks.
fn read_inputs<T>(words: &[String], parse: impl Fn(&str) -> Result<(u64, T), Error>) -> Result<T> {
    let parse = |text: &str| match parse(text) {
        Ok((0, _)) => Err("the inputs are empty; give words such as '12R 18RJ', or for a game '12:right'".to_owned()),
        parsed => parsed.map(|(_, inputs)| inputs).map_err(|error| error.to_string()),
    };
    let typed = words.join(" ");
    match typed.strip_prefix('@').map(Path::new) {
        Some(path) => parse(&read_text(path)?).map_err(|cause| Problem::in_file(path, cause)),
        None => parse(&typed).map_err(Problem::new),
    }
}

fn nothing_compared(path: &Path, samples: &[Sample], last_tick: u64) -> Problem {
    let cause = format!("it starts at tick {}, and the run ends at tick {last_tick}", samples[0].tick);
    problem!(path, "nothing was compared: {cause}").incomplete()
}

fn report_comparison(
    path: &Path,
    samples: &[Sample],
    Comparison { agreeing, worst, parting }: Comparison,
    last_tick: u64,
    describe: impl Fn(Sample) -> String,
) -> Result<Exit> {
    if let Some((Sample { tick, x, y }, replayed)) = parting {
        output::print(format_args!(
            "tick {tick} differs by ({:+.4}, {:+.4}) px: the game has ({x:.4}, {y:.4}), {}\n",
            x - replayed.x,
            y - replayed.y,
            describe(replayed),
        ))?;
        if agreeing == 0 {
            output::say(format_args!("note: no row agrees. {WHAT_A_ROW_IS}"));
        }
        return Ok(Exit::Failed);
    }
    let Some(last) = samples[..agreeing].last() else {
        return Err(nothing_compared(path, samples, last_tick));
    };
    output::print(format_args!(
        "{agreeing} ticks agree, up to tick {}; the most they differ by is {worst:.4} px\n",
        last.tick
    ))?;
    if agreeing < samples.len() {
        output::say(format_args!("note: the trace goes on after the run ends at tick {last_tick}"));
    } else if last.tick < last_tick {
        output::say(format_args!("note: the run goes on to tick {last_tick} after the trace ends"));
    }
    Ok(Exit::Passed)
}
