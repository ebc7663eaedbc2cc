//! What each name of a thing does, and what the goal needs.

use crate::map::lean::Order;
use crate::{Error, Level, MAX_CELLS, Rect, Side, Thing};

/// One entry of `[things]`. An error about it names the field.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    /// What levels call it.
    pub name: String,
    /// Its character in text.
    pub glyph: Option<char>,
    /// The item that touching it adds, once.
    pub gives: Option<String>,
    /// The item that opens it for good, and is spent.
    pub takes: Option<String>,
    /// The item without which it is solid.
    pub needs: Option<String>,
    /// The flag that entering it turns over.
    pub toggles: Option<String>,
    /// The flag that entering it sets.
    pub sets: Option<String>,
    /// The flag that entering it clears.
    pub clears: Option<String>,
    /// The flag that makes it solid.
    pub solid_if: Option<String>,
    /// The flag that opens it.
    pub solid_unless: Option<String>,
    /// The one way in which it can be entered and left.
    pub only: Option<Side>,
    /// Whether it leads to the other of its name.
    pub portal: bool,
    /// Whether its gift changes the character.
    pub is_ability: bool,
}

/// How much of an item the goal needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// So many in hand.
    Count(u32),
    /// Every thing that gives it has been touched.
    All,
}

/// What it takes to win.
#[derive(Clone, Debug, Default)]
pub struct Goal {
    /// By the name of an item.
    pub needs: Vec<(String, Need)>,
    /// It is won as soon as the needs are met, with no goal cell.
    pub anywhere: bool,
}

/// What a thing mainly is, for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It leads elsewhere.
    Portal,
    /// An item opens it.
    Door,
    /// A flag opens or shuts it.
    Wall,
    /// It gives an item.
    Gift,
    /// It changes a flag.
    Switch,
    /// It is passed in this direction.
    OneWay(Side),
}

/// The things and the goal of one recipe.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// By name.
    definitions: Vec<Definition>,
    pub(crate) goal: Goal,
    /// Their places in these lists are their numbers.
    pub(crate) items: Vec<String>,
    pub(crate) flags: Vec<String>,
}

fn sorted<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    std::collections::BTreeSet::from_iter(names.cloned()).into_iter().collect()
}

impl Definition {
    fn barriers(&self) -> [(&'static str, &Option<String>); 4] {
        [
            ("takes", &self.takes),
            ("needs", &self.needs),
            ("solid_if", &self.solid_if),
            ("solid_unless", &self.solid_unless),
        ]
    }

    fn switches(&self) -> [(&'static str, &Option<String>); 3] {
        [("toggles", &self.toggles), ("sets", &self.sets), ("clears", &self.clears)]
    }

    /// Its role, and the name that it shares with the things that belong to it. `None` if it does nothing.
    pub fn role(&self) -> Option<(Role, &str)> {
        let own = |is_so: bool| is_so.then_some(&self.name);
        let roles = [
            (Role::Portal, own(self.portal)),
            (Role::Door, self.takes.as_ref().or(self.needs.as_ref())),
            (Role::Wall, self.solid_if.as_ref().or(self.solid_unless.as_ref())),
            (Role::Gift, self.gives.as_ref()),
            (Role::Switch, self.switches().into_iter().find_map(|(_, flag)| flag.as_ref())),
            (Role::OneWay(self.only.unwrap_or(Side::Down)), own(self.only.is_some())),
        ];
        roles.into_iter().find_map(|(role, name)| Some((role, name?.as_str())))
    }
}

impl Rules {
    /// Keys of errors start with `things.NAME` or `goal`. `suggest` says what to write instead of an unknown name.
    pub fn new(
        mut definitions: Vec<Definition>,
        goal: Goal,
        suggest: impl Fn(&str, &[String]) -> String,
    ) -> Result<Self, Error> {
        definitions.order_by(|a, b| a.name.cmp(&b.name));
        let items = sorted(definitions.iter().flat_map(|it| &it.gives));
        let flags = sorted(definitions.iter().flat_map(|it| it.toggles.iter().chain(&it.sets)));
        let known = |key: &str, name: &String, is_item: bool| {
            let (names, lack) = if is_item { (&items, "gives the item") } else { (&flags, "sets or toggles the flag") };
            let unknown = || Error::setting(key, format!("no thing {lack} `{name}`; {}", suggest(name, names)));
            names.contains(name).then_some(()).ok_or_else(unknown)
        };
        let check = |definition: &Definition| {
            for choices in [&definition.barriers()[..], &definition.switches()] {
                let given: Vec<_> = choices.iter().filter_map(|(key, name)| Some((*key, name.as_ref()?))).collect();
                match given[..] {
                    [] => {}
                    [(key, name)] => known(key, name, ["takes", "needs"].contains(&key))?,
                    [(first, _), (key, _), ..] => {
                        return Err(Error::setting(key, format!("it has `{first}` too; give only one of the two")));
                    }
                }
            }
            if definition.is_ability && definition.gives.is_none() {
                return Err(Error::setting("body", "these settings come with a gift, so add `gives`"));
            }
            let fix = "it does nothing; give it a key such as `gives`, `takes`, `toggles` or `portal`";
            definition.role().map(|_| ()).ok_or_else(|| Error::setting("", fix))
        };
        for (index, definition) in definitions.iter().enumerate() {
            let twin =
                definitions[..index].iter().find(|other| other.glyph.is_some() && other.glyph == definition.glyph);
            let shared = twin.map(|twin| Error::setting("glyph", format!("`{}` has this glyph too", twin.name)));
            shared
                .map_or_else(|| check(definition), Err)
                .map_err(|error| error.within(&definition.name).within("things"))?;
        }
        goal.needs.iter().try_for_each(|(item, _)| known(&format!("goal.needs.{item}"), item, true))?;
        Ok(Self { definitions, goal, items, flags })
    }

    /// In the order of their names.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// The place of a name among the definitions.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.definitions.binary_search_by(|definition| definition.name.as_str().cmp(name)).ok()
    }

    /// What a name does.
    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.position(name).map(|index| &self.definitions[index])
    }

    /// Where the level's things are that give an item.
    pub(crate) fn gifts_in(&self, level: &Level) -> impl Iterator<Item = Rect> {
        level
            .things
            .iter()
            .filter(|thing| self.get(&thing.name).is_some_and(|it| it.gives.is_some()))
            .map(|gift| gift.rect)
    }

    /// The items of which the goal needs all, and which nothing in the level gives.
    pub fn all_of_none(&self, level: &Level) -> impl Iterator<Item = &String> {
        let is_given = |item: &String| {
            level.things.iter().any(|thing| self.get(&thing.name).is_some_and(|it| it.gives.as_ref() == Some(item)))
        };
        self.goal.needs.iter().filter(move |(item, need)| *need == Need::All && !is_given(item)).map(|(item, _)| item)
    }

    /// Whether every level is won at its spawn.
    pub fn ask_nothing(&self) -> bool {
        self.goal.anywhere && self.goal.needs.is_empty()
    }

    /// Whether a level can be won without a goal cell.
    pub fn are_met_anywhere(&self) -> bool {
        self.goal.anywhere
    }

    /// Whether they can make any difference to a level that has no things.
    pub(crate) fn change_the_goal(&self) -> bool {
        self.goal.anywhere || !self.goal.needs.is_empty()
    }

    /// Refuses a level with a thing that is unknown, outside the grid, or a portal without exactly one partner.
    pub fn check(&self, level: &Level) -> Result<(), Error> {
        let refuse = |thing: &Thing, cause: String| {
            let at = thing.rect.corner();
            Err(Error::setting("", format!("the `{}` at {at} {cause}", thing.name)).at(at))
        };
        let is_inside = |Rect { x, y, width, height }| {
            let fits = |start: i32, length: i32, most: usize| {
                start >= 0 && length > 0 && start as usize + length as usize <= most
            };
            fits(x, width, level.grid.width()) && fits(y, height, level.grid.height())
        };
        let (mut portals, mut cells) = (vec![Vec::new(); self.definitions.len()], 0);
        for thing in &level.things {
            cells += thing.rect.size();
            if !is_inside(thing.rect) || !thing.leads_to.is_none_or(is_inside) {
                return refuse(
                    thing,
                    format!("reaches outside the {} x {} grid", level.grid.width(), level.grid.height()),
                );
            } else if cells > MAX_CELLS as i64 {
                return refuse(thing, format!("takes the level's things past the limit of {MAX_CELLS} cells"));
            }
            match self.position(&thing.name) {
                _ if thing.leads_to.is_some() => {}
                Some(index) if self.definitions[index].portal => portals[index].push(thing),
                Some(_) => {}
                None => return refuse(thing, "is not in the recipe's [things]".to_owned()),
            }
        }
        portals.iter().try_for_each(|of_one_name| match of_one_name[..] {
            [] | [_, _] => Ok(()),
            [only] => refuse(only, "is the only portal of its name; there must be exactly two".to_owned()),
            [first, second, third, ..] => {
                let [first, second] = [first, second].map(|portal| portal.rect.corner());
                refuse(
                    third,
                    format!("is a third portal of its name, after {first} and {second}; there must be exactly two"),
                )
            }
        })
    }
}
