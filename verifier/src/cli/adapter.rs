//! `tileproof adapter`

use super::{SeedOptions, SetOptions};
use crate::base::interrupt::{catch_interrupts, stop_if_interrupted};
use crate::base::{Exit, Problem, Result, bail, output, printable};
use crate::report::adapter as report;
use crate::run::adapter::test_seed;

/// So many of the recipe's seeds are tested, unless others are asked for.
const SEEDS: u64 = 3;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A TOML file with a `[game]` table
    #[arg(help = "A TOML file with a [game] table")]
    recipe: String,
    /// 7, 1..=20, a comma list, or @FILE [default: the recipe's first three]
    #[arg(long, value_name = "SEEDS", allow_negative_numbers = true)]
    seeds: Option<String>,
    #[command(flatten)]
    sets: SetOptions,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let recipe = args.sets.load(&args.recipe)?;
    let Some(game) = &recipe.game else {
        bail!(
            "{}: there is no [game] table; `tileproof init --game python` writes an example",
            printable(&args.recipe)
        );
    };
    let asked = SeedOptions { seeds: args.seeds.clone(), jobs: None }.asked()?;
    let seeds =
        recipe.seeds_or_own(Some(&asked.unwrap_or_else(|| recipe.seeds.slice(0..SEEDS.min(recipe.seeds.len())))))?;
    if seeds.is_empty() {
        return Err(Problem::new("there is no seed to test").incomplete());
    }
    catch_interrupts();
    let mut tally = Default::default();
    let mut players = (recipe.source.worker(), game.host.player(&game.settings));
    for seed in seeds.iter() {
        test_seed(game, (&mut *players.0, &mut *players.1), seed, &mut tally);
        stop_if_interrupted()?;
        if !tally.passed() {
            break;
        }
    }
    output::print(if args.json { report::json(&tally) } else { report::text(&tally) })?;
    Ok(Exit::of(tally.passed()))
}
