//! Small random levels at the edge of the body's reach, which are the hardest to decide.

use tileproof_core::body::{Body, BodySettings};
use tileproof_core::prove::{Prover, Verdict};
use tileproof_core::{Level, Scratch};

/// What levels are strewn with, in turn.
const GLYPHS: [&[u8]; 5] = [b"#", b"###^", b"##-^", b"###/\\", b"####H-^"];
/// A level that is still completable after so many steps is left out.
const MOST_STEPS: usize = 80;

pub struct Case {
    pub text: String,
    pub settings: BodySettings,
    pub verdict: Verdict,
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

/// Makes a level of 16 × 11 cells harder step by step, and gives the last that is completable and the first that is
/// not. A step of an even seed fills a cell; one of an odd seed takes 3% off the body's jump speed or run speed.
/// `None` if it is not completable to begin with.
pub fn pair(seed: u64, scratch: &mut Scratch) -> Option<[Case; 2]> {
    let (dice, glyphs) = (&mut Dice(seed), GLYPHS[(seed / 2) as usize % GLYPHS.len()]);
    let (mut rows, mut settings) = ([[b'.'; 16]; 11], BodySettings::default());
    let fill = |rows: &mut [[u8; 16]; 11], dice: &mut Dice| {
        let cell = &mut rows[dice.below(11)][dice.below(16)];
        if *cell == b'.' {
            *cell = glyphs[dice.below(glyphs.len())];
        }
    };
    let (x, y) = (dice.below(5), 1 + dice.below(9));
    (rows[y][x], rows[y + 1][x], rows[dice.below(11)][11 + dice.below(5)]) = (b'S', b'#', b'G');
    (0..20 + dice.below(40)).for_each(|_| fill(&mut rows, dice));
    let mut easier = None;
    for _ in 0..MOST_STEPS {
        let text = String::from_utf8(rows.join(&b'\n')).unwrap();
        let verdict = Prover::new(Body::new(&settings).unwrap()).prove(&Level::from_text(&text).unwrap(), scratch);
        let case = Case { text, settings: settings.clone(), verdict };
        if case.verdict.witness().is_none() {
            return Some([easier?, case]);
        }
        easier = Some(case);
        match (seed % 2, dice.below(2)) {
            (0, _) => fill(&mut rows, dice),
            (_, 0) => settings.jump_speed = (settings.jump_speed * 0.97).floor(),
            _ => settings.run_speed = (settings.run_speed * 0.97).floor(),
        }
    }
    None
}
