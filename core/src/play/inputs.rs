use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

use crate::{Error, ErrorKind};

/// The keys held in one tick. Join them with `|`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Keys(u8);

const LETTERS: [(Keys, char); 5] =
    [(Keys::LEFT, 'L'), (Keys::RIGHT, 'R'), (Keys::JUMP, 'J'), (Keys::DOWN, 'D'), (Keys::UP, 'U')];

impl Keys {
    /// `-`: nothing.
    pub const NONE: Self = Self(0);
    /// `L`: steer left.
    pub const LEFT: Self = Self(1);
    /// `R`: steer right.
    pub const RIGHT: Self = Self(2);
    /// `J`: hold the jump button.
    pub const JUMP: Self = Self(4);
    /// `D`: drop through a plank, or climb down.
    pub const DOWN: Self = Self(8);
    /// `U`: climb up.
    pub const UP: Self = Self(16);

    /// Whether all of `keys` are held.
    #[inline]
    pub const fn contains(self, keys: Self) -> bool {
        self.0 & keys.0 == keys.0
    }

    #[inline]
    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    /// 1 for right, -1 for left, 0 for neither or both.
    #[inline]
    pub(crate) const fn direction(self) -> i64 {
        self.contains(Self::RIGHT) as i64 - self.contains(Self::LEFT) as i64
    }

    /// The key that steers towards the sign of `direction`.
    #[inline]
    pub(crate) const fn towards(direction: i64) -> Self {
        [Self::LEFT, Self::NONE, Self::RIGHT][(direction.signum() + 1) as usize]
    }
}

impl BitOr for Keys {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("-");
        }
        LETTERS.iter().filter(|(key, _)| self.contains(*key)).try_for_each(|(_, letter)| write!(f, "{letter}"))
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Keys {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let key = |typed: char| LETTERS.iter().find(|(_, letter)| typed.eq_ignore_ascii_case(letter));
        let keys = match text {
            "" => None,
            "-" => Some(Self::NONE),
            _ => text.chars().try_fold(Self::NONE, |keys, typed| Some(keys | key(typed)?.0)),
        };
        keys.ok_or_else(|| Error::new(ErrorKind::Text, "the keys are any of L, R, J, D and U, or - for none"))
    }
}

/// What a player does, tick by tick. As text, it is words of a tick count and keys: `12R 18RJ 3- 1D`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inputs {
    /// No word is empty, and neighbours differ.
    words: Vec<(Keys, u32)>,
}

impl Inputs {
    /// The most ticks that text may ask for: 77 hours at 60 Hz.
    pub const MAX_TICKS: u32 = 1 << 24;

    /// Holds `keys` for `ticks` more ticks.
    #[inline]
    pub fn push(&mut self, keys: Keys, ticks: u32) {
        match self.words.last_mut() {
            Some((last, count)) if *last == keys => *count = count.saturating_add(ticks),
            _ if ticks > 0 => self.words.push((keys, ticks)),
            _ => {}
        }
    }

    /// Empties it, keeping its memory.
    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.words().map(|(_, ticks)| u64::from(ticks)).sum()
    }

    /// Each stretch of equal keys, with its length in ticks.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = (Keys, u32)> + ExactSizeIterator + Clone {
        self.words.iter().copied()
    }

    /// The keys of each tick.
    pub fn keys(&self) -> impl Iterator<Item = Keys> + Clone {
        self.words().flat_map(|(keys, ticks)| (0..ticks).map(move |_| keys))
    }

    pub(crate) fn reserve(&mut self, words: usize) {
        self.words.reserve(words);
    }

    pub(crate) fn word(&self, index: usize) -> Option<(Keys, u32)> {
        self.words.get(index).copied()
    }
}

impl Extend<(Keys, u32)> for Inputs {
    fn extend<I: IntoIterator<Item = (Keys, u32)>>(&mut self, words: I) {
        words.into_iter().for_each(|(keys, ticks)| self.push(keys, ticks));
    }
}

impl FromIterator<Keys> for Inputs {
    fn from_iter<I: IntoIterator<Item = Keys>>(ticks: I) -> Self {
        let mut inputs = Self::default();
        inputs.extend(ticks.into_iter().map(|keys| (keys, 1)));
        inputs
    }
}

impl fmt::Display for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (keys, ticks)) in self.words().enumerate() {
            write!(f, "{}{ticks}{keys}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl FromStr for Inputs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut inputs, mut ticks_left) = (Self::default(), Self::MAX_TICKS);
        for (index, word) in text.split_whitespace().enumerate() {
            let refuse = |cause: &str| {
                let shown: String = word.chars().take(40).collect();
                Error::new(ErrorKind::Text, format!("input word {}, {shown:?}: {cause}", index + 1))
            };
            let (count, keys) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
            if count.is_empty() {
                return Err(refuse("a word is a tick count and then keys, such as 12R or 18RJ"));
            }
            let keys = keys.parse().map_err(|error: Error| refuse(&error.message))?;
            let ticks = count.parse().ok().filter(|&ticks| ticks <= ticks_left);
            let ticks = ticks.ok_or_else(|| refuse(&format!("past the limit of {} ticks in all", Self::MAX_TICKS)))?;
            ticks_left -= ticks;
            inputs.push(keys, ticks);
        }
        Ok(inputs)
    }
}
