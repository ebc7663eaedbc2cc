//! A game's buttons, and moves as text: `12:right 3:right+jump 5:-`.

use crate::play::Inputs;
use crate::{Error, ErrorKind};

const MAX_BUTTONS: usize = 64;
/// With more ways to hold the buttons than this, they are not all tried.
pub(super) const MAX_INPUTS: usize = 4096;
const QUOTED_CHARS: usize = 40;

/// The buttons that are held in one tick, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Held(pub(super) u64);

/// The buttons of a game, and which of them can be held together.
#[derive(Clone, Debug)]
pub struct Controls {
    names: Vec<String>,
    /// A tick takes one choice from each. Holding nothing is a choice too, unless the game is played in turns.
    groups: Vec<Vec<Held>>,
    is_turn_based: bool,
}

impl Controls {
    /// The error's key is the place of a bad name in `groups`.
    pub fn new(groups: &[Vec<String>], is_turn_based: bool) -> Result<Self, Error> {
        let mut controls = Self { names: Vec::new(), groups: Vec::new(), is_turn_based };
        for (index, group) in groups.iter().enumerate() {
            if group.is_empty() {
                return Err(Error::setting(index.to_string(), "a group needs at least one button"));
            }
            let add = |(place, name): (usize, &String)| {
                controls.add(name).map_err(|cause| Error::setting(format!("{index}.{place}"), cause))
            };
            let buttons = group.iter().enumerate().map(add).collect::<Result<Vec<_>, _>>()?;
            controls.groups.push([vec![Held(0)], buttons].concat());
        }
        if groups.is_empty() {
            return Err(Error::setting("", r#"name the buttons, such as [["left", "right"], ["jump"]]"#));
        } else if is_turn_based {
            controls.groups = vec![(0..controls.names.len()).map(|bit| Held(1 << bit)).collect()];
        }
        Ok(controls)
    }

    fn add(&mut self, name: &str) -> Result<Held, String> {
        let parts_words = |c: char| c.is_whitespace() || c.is_control() || c == '+' || c == ':';
        if name.is_empty() || name == "-" || name.contains(parts_words) {
            return Err("a button's name is one word without `+` or `:`, and not `-`, since witnesses use those".into());
        } else if self.names.iter().any(|known| known == name) {
            return Err("this button is listed twice".into());
        } else if self.names.len() == MAX_BUTTONS {
            return Err(format!("the limit is {MAX_BUTTONS} buttons"));
        }
        self.names.push(name.to_owned());
        Ok(Held(1 << (self.names.len() - 1)))
    }

    /// Whether a tick is a turn, in which exactly one button is pressed.
    pub fn is_turn_based(&self) -> bool {
        self.is_turn_based
    }

    /// Every button's name, and whether it is among `held`.
    pub fn buttons(&self, held: Held) -> impl Iterator<Item = (&str, bool)> {
        self.names.iter().enumerate().map(move |(bit, name)| (name.as_str(), held.0 >> bit & 1 == 1))
    }

    /// The names of the buttons that are held.
    pub fn names(&self, held: Held) -> impl Iterator<Item = &str> {
        self.buttons(held).filter_map(|(name, is_held)| is_held.then_some(name))
    }

    pub(super) fn groups(&self) -> &[Vec<Held>] {
        &self.groups
    }

    /// Every way to hold the buttons in one tick, unless there are too many.
    pub(super) fn inputs(&self) -> Option<Vec<Held>> {
        self.groups.iter().try_fold(vec![Held(0)], |inputs, group| {
            let with = |choice: &Held| inputs.iter().map(|held| Held(held.0 | choice.0)).collect::<Vec<_>>();
            (inputs.len() * group.len() <= MAX_INPUTS).then(|| group.iter().flat_map(with).collect())
        })
    }

    /// The buttons of each tick, as words.
    pub fn spell(&self, ticks: &[Held]) -> String {
        let word = |same: &[Held]| {
            let names = self.names(same[0]).collect::<Vec<_>>().join("+");
            format!("{}:{}", same.len(), if names.is_empty() { "-" } else { &names })
        };
        ticks.chunk_by(PartialEq::eq).map(word).collect::<Vec<_>>().join(" ")
    }

    /// The reverse of [`Controls::spell`]. It refuses what the controls do not allow.
    pub fn parse(&self, text: &str) -> Result<Vec<Held>, Error> {
        let (mut words, mut left) = (Vec::new(), Inputs::MAX_TICKS as usize);
        for (index, word) in text.split_whitespace().enumerate() {
            let (count, held) = self.parse_word(word, left).map_err(|cause| {
                let shown: String = word.chars().take(QUOTED_CHARS).collect();
                Error::new(ErrorKind::Text, format!("input word {}, {shown:?}: {cause}", index + 1))
            })?;
            words.push(std::iter::repeat_n(held, count));
            left -= count;
        }
        Ok(words.into_iter().flatten().collect())
    }

    fn parse_word(&self, word: &str, most_ticks: usize) -> Result<(usize, Held), String> {
        let is_count = |count: &str| !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit());
        let form = || format!("a word is a tick count, a colon and buttons, such as 12:{}", self.names[0]);
        let (count, names) = word.split_once(':').filter(|(count, _)| is_count(count)).ok_or_else(form)?;
        let count = count.parse().ok().filter(|&count| count <= most_ticks);
        let count = count.ok_or_else(|| format!("past the limit of {} ticks in all", Inputs::MAX_TICKS))?;
        let mut held = 0_u64;
        for name in names.split('+').filter(|_| names != "-") {
            let bit = self.names.iter().position(|known| known == name);
            held |= 1 << bit.ok_or_else(|| format!("the buttons are {}", self.names.join(", ")))?;
        }
        let pressed = |group: &Vec<Held>| group.iter().filter(|choice| choice.0 & held != 0).count();
        if self.is_turn_based && held.count_ones() != 1 {
            return Err("a turn takes exactly one button".into());
        } else if self.groups.iter().any(|group| pressed(group) > 1) {
            return Err("at most one button of a group can be held".into());
        }
        Ok((count, Held(held)))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Groups are parted by `|`.
    pub(in super::super) fn controls(text: &str, is_turn_based: bool) -> Result<Controls, Error> {
        let group = |names: &str| names.split_terminator(',').map(String::from).collect();
        Controls::new(&text.split('|').map(group).collect::<Vec<_>>(), is_turn_based)
    }

    #[test]
    fn every_input_is_spelt_and_read_back() {
        for (is_turn_based, count) in [(false, 12), (true, 4)] {
            let controls = controls("left,right|jump|dash", is_turn_based).unwrap();
            let ticks: Vec<_> = controls.inputs().unwrap().into_iter().flat_map(|held| [held; 2]).collect();
            assert_eq!(controls.spell(&ticks).split(' ').count(), count);
            assert_eq!(controls.parse(&controls.spell(&ticks)).unwrap(), ticks);
        }
    }

    #[test]
    fn what_the_controls_forbid_is_refused() {
        for (is_turn_based, text, cause) in [
            (false, "2:jump 1:left+right", "word 2, \"1:left+right\": at most one"),
            (false, "12R", "a word is"),
            (false, "+1:jump", "a word is"),
            (false, "1:", "the buttons are left, right, jump"),
            (false, "16777216:- 1:-", "past the limit"),
            (true, "1:-", "exactly one"),
            (true, "1:left+jump", "exactly one"),
        ] {
            let found = controls("left,right|jump", is_turn_based).unwrap().parse(text).unwrap_err();
            assert!(found.message.contains(cause), "{text}: {found}");
        }
    }

    #[test]
    fn names_that_a_witness_could_not_hold_are_placed() {
        for (text, key) in [("a|b c", "1.0"), ("a,-", "0.1"), ("a+b", "0.0"), ("a|b,a", "1.1"), ("a||b", "1")] {
            assert_eq!(controls(text, false).unwrap_err().key, key, "{text}");
        }
    }
}
