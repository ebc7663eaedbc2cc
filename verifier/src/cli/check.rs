//! `tileproof check`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use tileproof_core::internal::Rules;

use super::{SetOptions, tell_github};
use crate::base::interrupt::catch_interrupts;
use crate::base::{
    BAD, Exit, Problem, Result, caveat_line, counted, input, json, output, paths, printable, problem, styled,
};
use crate::examined::SeedRecord;
use crate::formats::export::plain;
use crate::formats::import::Imported;
use crate::recipe::{FileSettings, Invocation};
use crate::report::github::{Annotation, Step};
use crate::report::json::labelled_record;
use crate::report::text;
use crate::run::{Depth, Examiner, Pool};
use crate::source::BAD_LEVEL;

/// GitHub shows far fewer than this.
const MAX_ANNOTATIONS: usize = 100;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Text, CSV, JSON, Tiled or LDtk files; folders or patterns of them; or FILE#NAME for one level of several
    #[arg(value_name = "LEVEL", required = true)]
    levels: Vec<PathBuf>,
    /// The recipe that gives the character, the things, the checks and the import mapping
    #[arg(long, value_name = "RECIPE")]
    recipe: Option<String>,
    #[command(flatten)]
    sets: SetOptions,
    /// Also show each level as it was understood, and what each layer and object was taken for
    #[arg(long)]
    preview: bool,
    /// Print a JSON record for each level
    #[arg(long)]
    json: bool,
    /// Threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let levels = paths::expanded(&args.levels)?;
    if let Some(recipe) = levels.iter().find(|path| input::is_toml(path)) {
        let hint = "`tileproof verify` checks a recipe's seeds, and --recipe gives `check` its body";
        return Err(Problem::in_file(recipe, "this is a recipe, not a level").hinting(hint));
    }
    let settings = FileSettings::load(&Invocation::new(args.recipe.as_deref(), &args.sets.sets))?;
    let (recipe, files) = settings.recipe("check", &levels)?;
    let each = |examiner: &mut Examiner<'_>, seed| {
        let shown = args.preview.then(|| files.read(seed).ok()).flatten();
        Some((SeedRecord::of(examiner.examine(seed)), shown.as_ref().map(|shown| preview(shown, &recipe.checks.rules))))
    };
    let (mut failed, mut unread, mut annotations, mut traps) = (0, 0, Vec::new(), BTreeMap::new());
    let caveats = recipe.caveats(&recipe.seeds);
    catch_interrupts();
    let done =
        Pool::new(args.jobs)?.showing_progress().run(&recipe, Depth::Evidence, &recipe.seeds, each, |batch| {
            for (record, preview) in batch.outputs {
                let fault = record.cause.as_ref().filter(|cause| cause.kind == BAD_LEVEL);
                if let Some(cause) = fault {
                    output::say(format_args!("{}: {}", styled(BAD, "error"), cause.message));
                }
                unread += u64::from(fault.is_some());
                failed += u64::from(!record.passed);
                record.traps.iter().for_each(|name| *traps.entry(name.clone()).or_default() += 1);
                if annotations.len() < MAX_ANNOTATIONS {
                    annotations.extend(Annotation::of_level(&record));
                }
                if args.json {
                    preview.iter().for_each(|preview| output::say(preview.trim_end()));
                    output::print(json::line(&json::object! {
                        #[serde(flatten)]
                        record: labelled_record(&record, None, None),
                        caveats?: (!caveats.is_empty()).then_some(&caveats),
                    }))?;
                } else if fault.is_none() {
                    output::print(preview.unwrap_or_default() + &described(&record))?;
                }
            }
            Ok(())
        })?;
    if done < files.len() {
        return Err(problem!("stopped after {done} of {} levels", files.len()).incomplete());
    }
    let caveats: String = caveats.iter().map(caveat_line).collect();
    let traps = text::traps(&traps).map(|traps| format!("traps: {traps}\n")).unwrap_or_default();
    let conclusion = format!("{caveats}{traps}{} of {} passed\n", done - failed, counted(done, "level"));
    tell_github(|| Step::of_levels(&conclusion, annotations));
    if args.json {
        caveats.lines().for_each(output::say);
    } else if done > 1 || !caveats.is_empty() {
        output::print(conclusion)?;
    }
    Ok(if unread > 0 { Exit::BadInput } else { Exit::of(failed == 0) })
}

fn described(record: &SeedRecord) -> String {
    let witness = record.witness.as_ref().map(|witness| format!("  witness: {}\n", printable(witness)));
    let story = text::story(record).map(|story| format!("  story: {story}\n"));
    text::record(record)
        + &text::traps_line(record)
        + &witness.unwrap_or_default()
        + &story.unwrap_or_default()
        + &text::notes(record)
}

fn preview(Imported { name, level, remarks, .. }: &Imported, rules: &Rules) -> String {
    let spawn = level.spawn.map_or("no spawn".to_owned(), |at| format!("spawn at {at}"));
    let goal = match level.goals[..] {
        [] => "no goal".to_owned(),
        [at] => format!("goal at {at}"),
        [first, ..] => format!("{} goal cells from {first}", level.goals.len()),
    };
    let mut text = format!("{}: {} x {}, {spawn}, {goal}\n", printable(name), level.grid.width(), level.grid.height());
    for reading in &remarks.readings {
        _ = writeln!(text, "  {}", printable(reading));
    }
    text + &plain::with_things(&level.to_text(), level, rules)
}
