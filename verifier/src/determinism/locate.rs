//! Where two programs' maps for one seed part: the first stage, and in it the first cell.

use serde::Serialize;
use serde_json::Value;
use tileproof_core::Tile;

use super::probe::{Program, Question};
use crate::base::{Seeds, counted, printable};
use crate::recipe::Recipe;

#[derive(Default, Serialize)]
pub(super) struct Difference {
    seed: u64,
    /// `generate`, `steps.N KIND` or `layers`.
    stage: Option<String>,
    /// Such as `grid`, `layers.N NAME`, `size`, `spawn` or `verdict`.
    part: Option<String>,
    at: Option<[usize; 2]>,
    /// How many cells of that part differ after that stage.
    cells: Option<u64>,
    /// Two tile ids, or two texts.
    values: Option<[Value; 2]>,
    /// Why the place is not known.
    unlocated: Option<String>,
}

pub(super) fn locate(programs: [&Program; 2], recipe: &Recipe, seed: u64) -> Difference {
    let [first, second] = programs.map(|program| program.ask(Question::Stages, recipe, &Seeds::of([seed])));
    let found = first.and_then(|first| first_difference(first.lines()?, second?.lines()?));
    Difference { seed, ..found.unwrap_or_else(|cause| Difference { unlocated: Some(cause), ..Difference::default() }) }
}

/// Where two texts of [`only_stage`](super::probe::only_stage) part.
pub(super) fn locate_in(stages: [&str; 2], seed: u64) -> Option<Difference> {
    let [first, second] = stages.map(|text| text.lines().map(|line| Ok(line.to_owned())));
    first_difference(first, second).ok().map(|found| Difference { seed, ..found })
}

fn first_difference(
    ours: impl Iterator<Item = Result<String, String>>,
    theirs: impl Iterator<Item = Result<String, String>>,
) -> Result<Difference, String> {
    let last = || [Ok("stage none".to_owned())];
    let (mut found, mut y) = (Difference::default(), 0);
    for (ours, theirs) in ours.chain(last()).zip(theirs.chain(last())) {
        let (ours, theirs) = (ours?, theirs?);
        let ((kind, ours), (their_kind, theirs)) = (split(&ours), split(&theirs));
        match kind {
            // One has more extras than the other.
            _ if kind != their_kind && [kind, their_kind].contains(&"stage") => {
                let extra = |kind, line| if kind == "stage" { "none" } else { split(line).1 };
                let unequal = Difference::of_values(0, "extra", [extra(kind, ours), extra(their_kind, theirs)]);
                return Ok(Difference { stage: found.stage, ..unequal });
            }
            _ if kind != their_kind => return Err("their replies are laid out differently".to_owned()),
            "row" => {
                found.compare_row(y, ours, theirs);
                y += 1;
            }
            _ if found.at.is_some() => return Ok(found),
            "stage" if split(ours).0 != split(theirs).0 => {
                return Ok(Difference::of_values(0, "next stage", [ours, theirs]));
            }
            "stage" => found.stage = Some(ours.to_owned()),
            "plane" => (found.part, y) = (Some(ours.to_owned()), 0),
            _ if ours != theirs => {
                let (name, value) = split(ours);
                let unequal = Difference::of_values(0, name, [value, split(theirs).1]);
                return Ok(Difference { stage: found.stage, ..unequal });
            }
            _ => {}
        }
    }
    Err("asked for this seed alone, they agree; so one depends on the seeds before it, the time or chance".to_owned())
}

fn split(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

impl Difference {
    pub(super) fn of_values(seed: u64, part: &str, values: [impl Into<Value>; 2]) -> Self {
        Self { seed, part: Some(part.to_owned()), values: Some(values.map(Into::into)), ..Self::default() }
    }

    fn compare_row(&mut self, y: usize, ours: &str, theirs: &str) {
        let cells = ours.split(' ').zip(theirs.split(' ')).enumerate();
        for (x, (ours, theirs)) in cells.filter(|(_, (ours, theirs))| ours != theirs) {
            let id = |word: &str| word.parse::<Tile>().map_or_else(|_| word.into(), Value::from);
            self.at.get_or_insert([x, y]);
            self.values.get_or_insert_with(|| [id(ours), id(theirs)]);
            *self.cells.get_or_insert(0) += 1;
        }
    }

    pub(super) fn text(&self, recipe: &Recipe, sides: [&str; 2]) -> String {
        let mut place = vec![recipe.source.file(self.seed).unwrap_or_else(|| format!("seed {}", self.seed))];
        place.extend(self.stage.as_ref().map(|stage| format!("stage {stage}")));
        place.extend(self.part.clone());
        let cell = |([x, y], cells): ([usize; 2], u64)| format!("cell ({x}, {y}); {} in all", counted(cells, "cell"));
        place.extend(self.at.zip(self.cells).map(cell));
        let mut text = format!("  first: {}\n", printable(&place.join(", ")));
        for (side, value) in sides.into_iter().zip(self.values.iter().flatten()) {
            text += &format!("    {}: {}\n", printable(side), printable(&self.value_text(value, recipe)));
        }
        text + &self.unlocated.as_ref().map_or_else(String::new, |cause| format!("    not located: {cause}\n"))
    }

    fn value_text(&self, value: &Value, recipe: &Recipe) -> String {
        let Some(id) = value.as_i64() else { return value.as_str().unwrap_or_default().to_owned() };
        // A layer's ids are those of a tileset, not the recipe's tiles.
        let tile = recipe.tiles.get(id as Tile).filter(|_| self.part.as_deref() == Some("grid"));
        tile.map_or_else(|| id.to_string(), |tile| format!("{id} ({})", tile.name))
    }
}
