//! Seeds and the streams drawn from them. Every stored seed depends on this file: no draw here may change.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Whose random draws a seed follows. Noise is the same in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compat {
    /// ChaCha8, with a stream for the generator and one for each step.
    #[default]
    Default,
    /// PCG32, drawn as the njin engine draws it, which gives njin's maps.
    Njin,
}

/// The number that a map grows from. A plain `u32` converts into one of the default mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Seed {
    /// The number.
    pub value: u32,
    /// Whose draws it follows.
    pub compat: Compat,
}

impl Seed {
    /// A seed in the given mode.
    pub const fn new(value: u32, compat: Compat) -> Self {
        Self { value, compat }
    }

    /// A seed that gives the map it gives in njin.
    pub const fn njin(value: u32) -> Self {
        Self::new(value, Compat::Njin)
    }
}

impl From<u32> for Seed {
    fn from(value: u32) -> Self {
        Self::new(value, Compat::Default)
    }
}

/// A source of 32-bit words.
#[expect(clippy::large_enum_variant, reason = "it lives on the stack, and a box would allocate for each seed")]
pub(crate) enum Stream {
    ChaCha(ChaCha8Rng),
    Pcg(Pcg32),
}

impl Stream {
    /// The generator's stream. `njin_number` numbers it in njin mode only.
    pub(crate) fn for_generator(seed: Seed, njin_number: u32) -> Self {
        match seed.compat {
            Compat::Default => Self::chacha(seed.value, 0, 0),
            Compat::Njin => Self::pcg(njin_number),
        }
    }

    /// The stream of the step at `position`, counted from 0.
    pub(crate) fn for_step(seed: Seed, position: usize, seed_offset: u32) -> Self {
        match seed.compat {
            Compat::Default => Self::chacha(seed.value, seed_offset, position as u64 + 1),
            Compat::Njin => Self::pcg(seed.value.wrapping_add(seed_offset)),
        }
    }

    // The offset has key bytes of its own, so that one seed's offset stream is not its neighbour's plain one.
    fn chacha(seed: u32, seed_offset: u32, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.to_le_bytes());
        key[8..12].copy_from_slice(&seed_offset.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(stream);
        Self::ChaCha(words)
    }

    fn pcg(number: u32) -> Self {
        Self::Pcg(Pcg32::new(number.into(), number.into()))
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u32 {
        match self {
            Self::ChaCha(words) => words.next_u32(),
            Self::Pcg(words) => words.next_u32(),
        }
    }

    /// A multiple of 2^-24 from 0 up to, but not including, 1.
    #[inline]
    pub(crate) fn unit(&mut self) -> f32 {
        (self.word() >> 8) as f32 / 16_777_216.0
    }

    /// A number from `low` to `high` inclusive, without bias. Equal bounds draw nothing.
    #[inline]
    pub(crate) fn pick(&mut self, low: u32, high: u32) -> u32 {
        if low == high {
            return low;
        }
        let count = high - low + 1;
        loop {
            let word = self.word();
            // The threshold is below `count`, so the first test nearly always saves its division.
            if word >= count || word >= count.wrapping_neg() % count {
                return low + word % count;
            }
        }
    }

    /// [`Stream::pick`], for counts and positions.
    #[inline]
    pub(crate) fn between(&mut self, low: usize, high: usize) -> usize {
        self.pick(low as u32, high as u32) as usize
    }

    #[inline]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0, last));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first block of ChaCha8, from its definition, so that no update of the crate can move a map unseen.
    fn plain_block(seed: u32, seed_offset: u32, stream: u32) -> Vec<u32> {
        let mut start = [0_u32; 16];
        start[..4].copy_from_slice(&[0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574]);
        (start[4], start[6], start[14]) = (seed, seed_offset, stream);
        let mut x = start;
        for round in 0..8 {
            for lane in 0..4 {
                let [a, b, c, d] = [0, 1, 2, 3].map(|row| row * 4 + (lane + row * (round % 2)) % 4);
                for (sum, term, mixed, turn) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
                    x[sum] = x[sum].wrapping_add(x[term]);
                    x[mixed] = (x[mixed] ^ x[sum]).rotate_left(turn);
                }
            }
        }
        x.iter().zip(start).map(|(word, start)| word.wrapping_add(start)).collect()
    }

    #[test]
    fn default_streams_are_the_documented_chacha8() {
        let block = |mut stream: Stream| (0..16).map(|_| stream.word()).collect::<Vec<_>>();
        assert_eq!(block(Stream::for_generator(77.into(), 5)), plain_block(77, 0, 0));
        assert_eq!(block(Stream::for_step(u32::MAX.into(), 2, 9)), plain_block(u32::MAX, 9, 3));
    }

    #[test]
    fn pick_throws_away_the_words_that_would_bias_it() {
        let count = 3 << 30;
        let (mut picks, mut words) = (Stream::pcg(1), Stream::pcg(1));
        for _ in 0..100 {
            let kept = std::iter::repeat_with(|| words.word()).find(|&word| word >= 1 << 30).unwrap();
            assert_eq!(picks.pick(5, 4 + count), 5 + kept % count);
        }
    }
}
