//! Small random levels at the edge of the body's reach, which are the hardest to decide.

use tileproof_core::body::{Body, BodySettings};
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Counters, Level, Scratch};

/// What levels are strewn with, in turn.
const GLYPHS: [&[u8]; 5] = [b"#", b"###^", b"##-^", b"###/\\", b"####H-^"];
const COLUMNS: usize = 12;
const ROWS: usize = 9;
const STEPS: usize = 64;

pub struct Case {
    pub text: String,
    pub settings: BodySettings,
    pub verdict: Verdict,
    /// Whether the searches and the relaxed model left it open.
    pub was_open: bool,
}

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % count as u64) as usize
    }
}

/// A level that gets harder with each step. For an even seed a step fills a cell, and for an odd one it takes 3% off
/// the body's jump speed or run speed.
fn after_steps(seed: u64, steps: usize) -> (String, BodySettings) {
    let (dice, glyphs) = (&mut Dice(seed), GLYPHS[(seed / 2) as usize % GLYPHS.len()]);
    let (mut rows, mut settings) = ([[b'.'; COLUMNS]; ROWS], BodySettings::default());
    let (x, y) = (dice.below(3), 1 + dice.below(ROWS - 2));
    (rows[y][x], rows[y + 1][x]) = (b'S', b'#');
    rows[dice.below(ROWS)][COLUMNS - 1 - dice.below(3)] = b'G';
    let at_first = 12 + dice.below(24);
    for step in 0..at_first + steps {
        if step < at_first || seed.is_multiple_of(2) {
            let (cell, glyph) = (&mut rows[dice.below(ROWS)][dice.below(COLUMNS)], glyphs[dice.below(glyphs.len())]);
            *cell = if *cell == b'.' { glyph } else { *cell };
        } else {
            let speed = if dice.below(2) == 0 { &mut settings.jump_speed } else { &mut settings.run_speed };
            *speed = (*speed * 0.97).round();
        }
    }
    (String::from_utf8(rows.join(&b'\n')).unwrap(), settings)
}

/// A completable level, and one that is a step harder and is not, found by bisection. `None` unless the seed's level
/// is completable before the first step, and not after the last.
pub fn pair(seed: u64, scratch: &mut Scratch) -> Option<[Case; 2]> {
    let mut case = |steps| {
        let (text, settings) = after_steps(seed, steps);
        let prover = Prover::new(Body::new(&settings).unwrap());
        scratch.counters = Counters::default();
        let verdict = prover.prove(&Level::from_text(&text).unwrap(), scratch);
        (steps, Case { text, settings, verdict, was_open: scratch.counters.refinements > 0 })
    };
    let is_won = |(_, case): &(usize, Case)| case.verdict.witness().is_some();
    let (mut easy, mut hard) = (Some(case(0)).filter(is_won)?, Some(case(STEPS)).filter(|it| !is_won(it))?);
    while easy.0 + 1 < hard.0 {
        let between = case(easy.0.midpoint(hard.0));
        if is_won(&between) { easy = between } else { hard = between }
    }
    Some([easy.1, hard.1])
}
