//! One seed in depth, as text: the verdict, the map, the witness, every finding and what the body can do.

mod map;

use std::fmt::Write;

use tileproof_core::FindingKind;
use tileproof_core::audit::Abilities;
use tileproof_core::body::Body;

use super::text;
use crate::base::{BAD, STRONG, WARNING, counted, printable, styled};
use crate::examined::{EventRecord, Examined, SeedRecord};
use crate::recipe::Recipe;

/// A map wider than the terminal's `columns` is cut into strips.
pub(crate) fn explanation(recipe: &Recipe, seen: &Examined, columns: Option<usize>) -> String {
    let record = SeedRecord::of(seen);
    let mut sections = vec![heading(&record)];
    if seen.digest.is_ok() {
        sections.push(map::draw(recipe, seen, columns));
        let is_timed = recipe.prover().is_some()
            || recipe.game.as_ref().is_some_and(|game| !game.settings.controls.is_turn_based());
        sections.extend(seen.witness_text().map(|(witness, ticks)| {
            let (title, seconds) = (styled(STRONG, "witness"), ticks as f64 / f64::from(seen.hz));
            let length =
                if is_timed { format!("{}, {seconds:.1} s", counted(ticks, "tick")) } else { counted(ticks, "step") };
            let witness = printable(&witness);
            format!("{title} ({length})\n  {witness}\n")
        }));
        let mended = record.cause.as_ref().and_then(|cause| cause.mend.as_ref()?.witness.as_ref());
        sections.extend(mended.map(|inputs| format!("{}\n  {inputs}\n", styled(STRONG, "witness, once mended"))));
        let furthest = seen.play.as_ref().filter(|_| seen.cause().is_some()).map(|play| printable(&play.played.inputs));
        sections
            .extend(furthest.map(|inputs| format!("{}\n  {inputs}\n", styled(STRONG, "the route that gets furthest"))));
        sections.extend(Some(story(&record)).filter(|story| !story.is_empty()));
        sections.push(findings(&record));
        // Only the platformer has these.
        sections.extend(recipe.prover().map(|prover| abilities(prover.body())));
    }
    sections.join("\n")
}

fn heading(record: &SeedRecord) -> String {
    let mut text = text::record(&SeedRecord { findings: Vec::new(), ..record.clone() });
    if let Some(cause) = &record.cause {
        let place = cause.at.map(|[x, y]| format!(" at ({x}, {y})")).unwrap_or_default();
        _ = writeln!(text, "  cause: {}{place}", cause.kind);
    }
    if let Some(digest) = &record.digest {
        _ = writeln!(text, "  digest: {digest}");
    }
    text + &text::traps_line(record) + &text::notes(record)
}

/// A line for each thing that the witness meets, or nothing.
pub(crate) fn story(record: &SeedRecord) -> String {
    let line = |event: &EventRecord| {
        format!("  tick {}: {}; in hand: {}\n", event.tick, printable(&event.message), printable(&event.hand()))
    };
    let title = text::story(record).map(|story| format!("{}: {story}\n", styled(STRONG, "story")));
    title.into_iter().chain(record.story.iter().map(line)).collect()
}

fn findings(record: &SeedRecord) -> String {
    let mut text = styled(STRONG, "findings") + if record.findings.is_empty() { "\n  none\n" } else { "\n" };
    for finding in &record.findings {
        let (style, severity) = if finding.denied { (BAD, "failed") } else { (WARNING, "warning") };
        let ([x, y], certainty) = (finding.at, if finding.proved { "proved" } else { "suspected" });
        let room = text::in_room(finding.room.as_ref());
        let (severity, message) = (styled(style, severity), printable(&finding.message));
        _ = writeln!(text, "  {severity}: {} at ({x}, {y}){room}, {certainty}: {message}", finding.kind);
        if let Some(witness) = &finding.witness {
            _ = writeln!(
                text,
                "    {}: {}",
                if finding.kind == FindingKind::LostWitness.name() { "it was" } else { "way there" },
                printable(witness)
            );
        }
    }
    text
}

fn abilities(body: &Body) -> String {
    let (can, settings) = (Abilities::of(body), body.settings());
    let (title, tile) = (styled(STRONG, "body"), settings.tile_size);
    let has_wall_jump = settings.wall_jump_x > 0.0 || settings.wall_jump_y > 0.0;
    let unaided = if has_wall_jump { ", without wall jumps" } else { "" };
    // A ledge at just the jump's height is reached; a gap of just the longest width is not crossed.
    let step = counted((can.tallest_step / tile) as u64, "tile");
    let gap = counted(((can.longest_gap / tile).ceil() as u64).saturating_sub(1), "tile");
    let jump = format!("{:.1} px long in {}", can.jump_length, counted(can.jump_ticks.into(), "tick"));
    format!(
        "{title} ({} x {} px, on tiles of {tile} px{unaided})\n  jump height: {:.1} px ({jump})\n  \
         longest gap: {:.1} px ({gap})\n  tallest step: {:.1} px ({step})\n",
        settings.width, settings.height, can.jump_height, can.longest_gap, can.tallest_step,
    )
}
