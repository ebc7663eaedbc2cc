//! The `[things]` and `[goal]` tables.

use std::collections::BTreeMap;

use serde::Deserialize;
use tileproof_core::body::Body;
use tileproof_core::internal::{Definition, Goal, Need, Rules, Wardrobe};
use tileproof_core::prove::Prover;
use tileproof_core::{Error, Side};

use super::body::BodyTable;
use super::{Meaning, RecipeTable, words};
use crate::base::{printable, suggestion};

/// As many as a byte can number.
const MAX_OUTFITS: usize = 256;
const MAX_THINGS: usize = 4096;

/// A key, a door, a switch or the like.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ThingTable {
    /// Its character in text levels.
    glyph: Option<char>,
    /// Touching it adds one of this item, once.
    gives: Option<String>,
    /// With `gives`: settings of the body that hold from the next tick on.
    body: Option<BodyTable>,
    /// It is solid until it is met with this item, which is spent and opens it for good.
    takes: Option<String>,
    /// It is solid while none of this item is in hand.
    needs: Option<String>,
    /// Entering it turns this flag over. Flags start clear.
    toggles: Option<String>,
    /// Entering it sets this flag.
    sets: Option<String>,
    /// Entering it clears this flag.
    clears: Option<String>,
    /// It is solid while this flag is set.
    solid_if: Option<String>,
    /// It is solid while this flag is clear.
    solid_unless: Option<String>,
    /// For the walker: every step into it or out of it goes this way.
    only: Option<WayName>,
    /// Entering it leads to the other thing of its name, or to the one that it refers to.
    #[serde(default)]
    portal: bool,
}

words!(pub(super) WayName for Side { Up, Right, Down, Left });

/// What it takes to win.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct GoalTable {
    /// For each item, a count in hand, or "all" for every thing that gives it.
    #[serde(default)]
    needs: BTreeMap<String, Amount>,
    /// The level is won as soon as `needs` is met, and needs no goal cell.
    #[serde(default)]
    anywhere: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a count from 1, or \"all\"")]
enum Amount {
    Count(std::num::NonZeroU32),
    All(All),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum All {
    All,
}

impl RecipeTable {
    fn each_thing(&self) -> impl Iterator<Item = (&String, &ThingTable)> {
        self.things.iter().flatten()
    }

    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        if self.each_thing().count() > MAX_THINGS {
            return Err(Error::setting("things", format!("there are more than the limit of {MAX_THINGS}")));
        }
        let definition = |(name, thing): (&String, &ThingTable)| {
            self.check_thing(name, thing).map_err(|error| error.within(name).within("things"))?;
            Ok(Definition {
                name: name.clone(),
                glyph: thing.glyph,
                gives: thing.gives.clone(),
                takes: thing.takes.clone(),
                needs: thing.needs.clone(),
                toggles: thing.toggles.clone(),
                sets: thing.sets.clone(),
                clears: thing.clears.clone(),
                solid_if: thing.solid_if.clone(),
                solid_unless: thing.solid_unless.clone(),
                only: thing.only.map(Side::from),
                portal: thing.portal,
                is_ability: thing.body.is_some(),
            })
        };
        let need = |(item, amount): (&String, &Amount)| match amount {
            Amount::Count(count) => (item.clone(), Need::Count(count.get())),
            Amount::All(All::All) => (item.clone(), Need::All),
        };
        let goal = self
            .goal
            .as_ref()
            .map(|goal| Goal { needs: goal.needs.iter().map(need).collect(), anywhere: goal.anywhere });
        let suggest = |typed: &str, known: &[String]| match known {
            [] => "add one that does".to_owned(),
            _ => suggestion(typed, known.iter().map(String::as_str)),
        };
        let rules =
            Rules::new(self.each_thing().map(definition).collect::<Result<_, _>>()?, goal.unwrap_or_default(), suggest);
        rules.map_err(|error| Error::setting(&error.key, printable(&error.message)))
    }

    /// What the core cannot know of: the character, and the other users of names and glyphs.
    fn check_thing(&self, name: &str, thing: &ThingTable) -> Result<(), Error> {
        if Meaning::built_in(name).is_some() {
            return Err(Error::setting("", "this name has a meaning of its own in [import]; choose another"));
        } else if thing.only.is_some() && self.walker.is_none() {
            return Err(Error::setting(
                "only",
                "this is for a [walker]; a body's one-way floor is the shape \"one_way\"",
            ));
        } else if thing.body.is_some() && self.walker.is_some() {
            return Err(Error::setting("body", "a [walker] has no body to change; let a gate need the item instead"));
        }
        let Some(glyph) = thing.glyph else { return Ok(()) };
        let tile = self.tiles.iter().find(|(other, tile)| *other != name && tile.glyph == Some(glyph));
        let cause = match glyph {
            _ if glyph.is_control() || glyph.is_whitespace() => "a glyph must be a character that prints".to_owned(),
            'S' | 'G' | '.' | '#' => format!("`{glyph}` is one of the glyphs of every text level: S, G, . and #"),
            _ if self.import.glyphs.get(&glyph.to_string()).is_some_and(|meaning| meaning.0 != name) => {
                format!("[import.glyphs] gives `{glyph}` another meaning; remove it there")
            }
            _ => {
                return tile.map_or(Ok(()), |(tile, _)| {
                    Err(Error::setting("glyph", format!("the tile `{}` has this glyph too", printable(tile))))
                });
            }
        };
        Err(Error::setting("glyph", cause))
    }

    /// Every body that some order of the abilities makes of `first`.
    pub(super) fn wardrobe(&self, first: Prover) -> Result<Wardrobe<Prover>, Error> {
        let budget = first.budget();
        let mut wardrobe = Wardrobe { outfits: vec![first], changes: Vec::new() };
        while let Some(worn) = wardrobe.outfits.get(wardrobe.changes.len()).map(|worn| worn.body().clone()) {
            let mut changes = Vec::new();
            for (name, ability) in self.each_thing().filter_map(|(name, thing)| Some((name, thing.body.as_ref()?))) {
                let changed: Body =
                    ability.change(&worn).map_err(|error| error.within("body").within(name).within("things"))?;
                let known = wardrobe.outfits.iter().position(|outfit| outfit.body().settings() == changed.settings());
                let next = known.unwrap_or(wardrobe.outfits.len());
                if next == MAX_OUTFITS || changes.len() == MAX_OUTFITS {
                    return Err(Error::setting(
                        "things",
                        format!("its abilities make more than the limit of {MAX_OUTFITS} bodies"),
                    ));
                }
                wardrobe.outfits.extend(known.is_none().then(|| Prover::new(changed).with_budget(budget)));
                changes.push(next as u8);
            }
            wardrobe.changes.push(changes);
        }
        Ok(wardrobe)
    }
}
