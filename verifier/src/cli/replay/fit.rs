//! `tileproof replay --fit`

use tileproof_core::body::{Body, Inputs, Outcome};

use super::{Args, WHAT_A_ROW_IS, nothing_compared, read_inputs, read_level};
use crate::base::{Exit, Result, bail, output, printable};
use crate::fit::{MOST_TICKS, Remainder, SLIP, fit};
use crate::formats::trace;
use crate::recipe::{FileSettings, Invocation, is_recipe_file};

/// An engine's margins can add up to this many pixels, with no difference in the rules.
const ENGINE_ERROR: f64 = 0.25;

pub(super) fn run(args: &Args) -> Result<Exit> {
    if args.seeds.is_some() || (args.recipe.is_none() && is_recipe_file(&args.level)) {
        bail!("--fit finds the settings of a [body] in a level file; it takes no --seeds, and no recipe with a [game]");
    }
    let settings = FileSettings::load(&Invocation::new(args.recipe.as_deref(), &args.sets.sets))?;
    let Some(start) = settings.checks.prover.as_ref().map(|prover| prover.body()) else {
        let other = if settings.checks.has_game { "game" } else { "walker" };
        bail!("--fit finds the settings of a [body], and the recipe has a [{other}]; use --against alone to compare");
    };
    if args.inputs.is_empty() {
        bail!("--fit needs the inputs that the game played, such as '12R 18RJ' or @FILE, after the level");
    }
    let level = read_level(&args.level, &settings.importer)?;
    if let Some(thing) = level.things.first() {
        let name = printable(&thing.name);
        bail!(&args.level, "--fit plays the body alone, and this level has a `{name}`; record in one without things");
    }
    let inputs = read_inputs(&args.inputs, |text| text.parse().map(|inputs: Inputs| (inputs.ticks(), inputs)))?;
    let path = args.against.as_deref().expect("--fit requires --against");
    let recorded = trace::read(path)?;
    start.replay_nudged(&level, &inputs, args.nudge).map_err(|error| args.cannot_start(error))?;

    let up_to = |last: u64| &recorded[..recorded.partition_point(|sample| sample.tick <= last)];
    let (played, fitted) = (up_to(inputs.ticks()), up_to(inputs.ticks().min(MOST_TICKS)));
    if played.is_empty() {
        return Err(nothing_compared(path, &recorded, inputs.ticks()));
    } else if fitted.is_empty() {
        bail!(path, "it starts at tick {}, and --fit uses only the first {MOST_TICKS} ticks", played[0].tick);
    }
    let fit = fit(start.settings(), &level, &inputs, args.nudge, fitted, args.tolerance);
    let body = Body::new(&fit.body).map_err(|error| args.cannot_start(error))?;
    let replay = body.replay_nudged(&level, &inputs, args.nudge).map_err(|error| args.cannot_start(error))?;
    let Remainder { rows, worst, worst_tick, parting, end } =
        Remainder::of(replay.clone(), played, [0.0; 2], args.tolerance);
    if rows == 0 {
        return Err(nothing_compared(path, &recorded, end.tick));
    }

    let rest = Remainder::of(replay, played, fit.offset, args.tolerance.max(ENGINE_ERROR));
    let (tolerance, verdict) = (args.tolerance, if parting.is_none() { "within" } else { "more than" });
    let mut text = format!(
        "# The error that remains is {worst:.4} px, at tick {worst_tick}: {verdict} the tolerance of {tolerance}.\n"
    );
    if let Some(tick) = parting.and(rest.parting) {
        text += &format!("# No body was found that follows the trace at tick {tick}, so any setting may be wrong.\n");
    }
    output::print(text + &fit.table(!level.rooms.is_empty()))?;
    if fitted.len() < rows {
        output::say(format_args!("note: the fit is to the first {MOST_TICKS} ticks, and the error is that of all"));
    }
    if rows < recorded.len() || (end.outcome == Outcome::Dead && end.tick < played[rows - 1].tick) {
        output::say(format_args!("note: the trace goes on after the run ends: {} {}", end.outcome.name(), end.tick));
    }
    if parting.is_some() {
        explain(&rest, fit.offset, worst);
    }
    Ok(Exit::of(parting.is_none()))
}

/// Why a fit is outside the tolerance. `rest` is what remains with the offset taken out.
fn explain(rest: &Remainder, [x, y]: [f64; 2], worst: f64) {
    let is_slip = x.abs().max(y.abs()) > SLIP;
    if is_slip {
        output::say(format_args!("note: the trace lies ({x:+.2}, {y:+.2}) px from the model's path. {WHAT_A_ROW_IS}"));
    }
    match rest.parting {
        Some(tick) => output::say(format_args!(
            "note: at tick {tick} the game may have a rule that the model lacks, often at a ledge or a corner; try a \
             trace that ends before it. Check `hz`, `tile_size`, the level and the inputs too, and if the log is \
             rounded, raise --tolerance"
        )),
        None if is_slip => {}
        None => output::say(format_args!(
            "note: so small an error is usually the margin that an engine keeps from walls and floors; the paths agree \
             with --tolerance {}",
            ((worst * 100.0).floor() + 1.0) / 100.0
        )),
    }
}
