//! `tileproof replay`

use std::path::{Path, PathBuf};

use tileproof_core::body::{Frame, Inputs, Outcome};
use tileproof_core::internal::Frames;
use tileproof_core::prove::Verdict;
use tileproof_core::{Level, Scratch};

use super::SetOptions;
use crate::base::input::read_text;
use crate::base::{Exit, Problem, Result, bail, output, printable, problem};
use crate::formats::import::Importer;
use crate::formats::trace::{self, Comparison, Sample};
use crate::recipe::{FileSettings, Invocation};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level file, or FILE#NAME for one level of several
    level: PathBuf,
    /// Words such as '12R 18RJ 3-', or @FILE [default: a witness from the prover]
    inputs: Vec<String>,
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
    /// How far apart the game and the model may be
    #[arg(long, value_name = "PX", default_value_t = 0.05, requires = "against", allow_negative_numbers = true)]
    tolerance: f64,
    /// Write each tick's buttons and position for a game's own test, as .csv or .json
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    if !(0.0..f64::INFINITY).contains(&args.tolerance) {
        bail!("--tolerance: must be 0 or more pixels, not {}", args.tolerance);
    }
    let settings = FileSettings::load(&Invocation::new(args.recipe.as_deref(), &args.sets.sets))?;
    let solver = settings.checks.solver.as_ref().expect("files are always proved");
    let level = read_level(&args.level, &settings.importer)?;
    let game = args.against.as_deref().map(|path| Ok((path, trace::read(path)?))).transpose()?;
    let inputs = match &args.inputs[..] {
        words @ [_, ..] => read_inputs(&words.join(" "))?,
        [] => {
            let mut verdict = Verdict::default();
            solver.prove_into(&level, &mut Scratch::default(), &mut verdict);
            if let Some(cause) = verdict.cause() {
                return output::print(format_args!("{}: {cause}\n", verdict.name())).map(|()| Exit::Failed);
            }
            let witness = verdict.witness().inspect(|witness| output::say(format_args!("witness: {witness}")));
            witness.cloned().unwrap_or_default()
        }
    };
    let replay = || {
        solver.replay(&level, &inputs, args.nudge).map_err(|error| match &*error.key {
            "" => Problem::in_file(&args.level, error),
            _ => problem!("--{error}"),
        })
    };
    let end = replay()?.last().expect("a replay has its start");
    if let Some(path) = &args.export {
        trace::export(path, replay()?, end, &inputs, solver.appearance())?;
    }
    if args.trace {
        trace::write_positions(Path::new("-"), replay()?)?;
    }
    if !level.things.is_empty() {
        for event in solver.story(&level, &inputs).events {
            output::say(format_args!("tick {}: {}", event.tick, printable(&event.deed)));
        }
    }
    let outcome = format!("{} {}", end.outcome.name(), end.tick);
    if args.export.as_deref().is_some_and(|path| path == "-") {
        output::say(outcome);
    } else {
        output::print(outcome + "\n")?;
    }
    match game {
        Some((path, samples)) => report_comparison(path, &samples, replay()?, end, args.tolerance),
        None => Ok(Exit::of(end.outcome == Outcome::Won)),
    }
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

fn read_inputs(typed: &str) -> Result<Inputs> {
    let parse = |text: &str| match text.parse::<Inputs>() {
        Ok(inputs) if inputs.ticks() == 0 => Err("the inputs are empty; give words such as '12R 18RJ'".to_owned()),
        parsed => parsed.map_err(|error| error.to_string()),
    };
    match typed.strip_prefix('@').map(Path::new) {
        Some(path) => parse(&read_text(path)?).map_err(|cause| Problem::in_file(path, cause)),
        None => parse(typed).map_err(Problem::new),
    }
}

fn report_comparison(path: &Path, samples: &[Sample], frames: Frames<'_>, end: Frame, tolerance: f64) -> Result<Exit> {
    let Comparison { agreeing, worst, parting } = trace::compare(samples, frames, tolerance);
    if let Some((Sample { tick, x, y }, model)) = parting {
        let Frame { x: model_x, y: model_y, keys, .. } = model;
        let footing = if model.grounded { "on the ground" } else { "in the air" };
        output::print(format_args!(
            "tick {tick} differs by ({:+.4}, {:+.4}) px: the game has ({x:.4}, {y:.4}), \
             the model ({model_x:.4}, {model_y:.4}) with keys {keys}, {footing}\n",
            x - model_x,
            y - model_y,
        ))?;
        if agreeing == 0 {
            output::say(
                "note: no row agrees. A row is the middle of the box's bottom edge after a tick, counted from 1, in \
                 pixels from the grid's top left corner with y downwards",
            );
        }
        return Ok(Exit::Failed);
    }
    let Some(last) = samples[..agreeing].last() else {
        let cause = format!("it starts at tick {}, and the run ends at tick {}", samples[0].tick, end.tick);
        return Err(problem!(path, "nothing was compared: {cause}").incomplete());
    };
    output::print(format_args!(
        "{agreeing} ticks agree, up to tick {}; the most they differ by is {worst:.4} px\n",
        last.tick
    ))?;
    if agreeing < samples.len() {
        output::say(format_args!("note: the trace goes on after the run ends at tick {}", end.tick));
    } else if last.tick < end.tick {
        output::say(format_args!("note: the run goes on to tick {} after the trace ends", end.tick));
    }
    Ok(Exit::Passed)
}
