//! `tileproof replay`, in the team's own game.

use std::path::Path;

use tileproof_core::internal::{Point, Run};
use tileproof_core::{Level, Scratch};

use super::{Args, SeedOptions, conclude, read_inputs};
use crate::base::{Exit, Result, bail, output, printable};
use crate::examined::SeedRecord;
use crate::formats::trace::{self, Sample};
use crate::game::Game;
use crate::recipe::Recipe;
use crate::report::text;
use crate::run::{Depth, Examiner};

pub(super) fn run(args: &Args, recipe: &Recipe, game: &Game) -> Result<Exit> {
    if args.nudge != 0.0 {
        bail!("--nudge: a game starts where it starts; this is for a [body]");
    }
    let asked = SeedOptions { seeds: args.seeds.clone(), jobs: None }.asked()?;
    let seeds = recipe.seeds_or_own(asked.as_ref())?;
    let Some(seed) = seeds.last().filter(|_| seeds.len() == 1) else {
        bail!("a replay is of one level, not {}; choose one with --seeds, or FILE#NAME", seeds.len());
    };
    let (controls, recorded) = (&game.settings.controls, args.recorded()?);
    let inputs = if args.inputs.is_empty() {
        let record = SeedRecord::of(Examiner::new(recipe, Depth::Witness).examine(seed));
        let Some(witness) = record.witness else { return output::print(text::record(&record)).map(|()| Exit::Failed) };
        output::say(format_args!("witness: {}", printable(&witness)));
        controls.parse(&witness).expect("a witness is spelt as it is read")
    } else {
        read_inputs(&args.inputs, |text| controls.parse(text).map(|inputs| (inputs.len() as u64, inputs)))?
    };

    let (mut level, mut run, mut progress) = (Level::default(), Run::default(), Vec::new());
    let played =
        recipe.source.worker().level(seed, &mut level, &mut Scratch::default(), &mut |_, _, _| {}).and_then(|_| {
            game.host.player(&game.settings).play(seed, (!game.makes_its_level).then_some(&level), &mut |session, _| {
                run = session.replay(&inputs)?;
                progress = run.points().map(|point| session.progress(point).to_owned()).collect();
                Ok(())
            })
        });
    if let Err(error) = played {
        let stderr = text::stderr(error.stderr.as_deref());
        return output::print(format_args!("error: {}\n{stderr}", printable(&error.message))).map(|()| Exit::Failed);
    }
    let samples = || (0..).zip(run.points()).map(|(tick, Point { x, y, .. })| Sample { tick, x, y });
    if let Some(path) = &args.export {
        trace::export_game(path, &run, &progress, &game.settings, game.hz)?;
    }
    if args.trace {
        trace::write_positions(Path::new("-"), samples())?;
    }
    let describe = |sample: Sample| {
        let held = run.inputs().into_iter().take(sample.tick as usize).next_back().unwrap_or_default();
        let names = controls.names(held).collect::<Vec<_>>().join("+");
        format!(
            "the replay ({:.4}, {:.4}) with buttons {}",
            sample.x,
            sample.y,
            if names.is_empty() { "-".into() } else { printable(&names) }
        )
    };
    conclude(args, recorded, samples(), (run.outcome, run.steps.len() as u64), describe)
}
