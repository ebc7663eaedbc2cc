//! Gives margin to a witness that was found without any thought for it.

use super::Word;
use super::copies::Copies;
use crate::Scratch;
use crate::platformer::body::{Game, Inputs, Outcome, State, World};

/// The ticks that it may play for one witness.
const BUDGET: u64 = 40_000;
/// How many words before a copy strays may be to blame for it.
const SUSPECTS: usize = 5;

/// Lengthens and shortens the words of a winning `witness` so that it also wins from half a pixel to each side,
/// as far as that can be had cheaply. The result always wins from the spawn.
pub(in crate::platformer) fn add_margin(world: &World, start: State, witness: &mut Inputs, scratch: &mut Scratch) {
    let slack = u32::from(world.body.drop_ticks / 4 + 1);
    if witness.ticks() * 3 > BUDGET {
        return;
    }
    let mut words: Vec<_> = witness.words().collect();
    let Some(last) = words.last_mut() else { return };
    last.1 += slack;
    let mut trial = Trial { world, copies: Copies::around(world, start), ticks: 0 };
    trial.improve(&mut words);
    scratch.counters.ticks += trial.ticks;
    witness.clear();
    witness.extend(words);
}

struct Trial<'a> {
    world: &'a World<'a>,
    copies: Copies,
    ticks: u64,
}

impl Trial<'_> {
    fn improve(&mut self, words: &mut [Word]) {
        let Some(mut stray) = self.first_stray(words) else { return };
        'repair: while stray < words.len() {
            for change in [1, -1, 2, -2] {
                for index in (stray.saturating_sub(SUSPECTS)..=stray).rev() {
                    // Alone, a change delays all that follows; made up for in the next word, it moves one press.
                    for made_up in [change, 0] {
                        let pair = index..words.len().min(index + 2);
                        let kept = [words[index], words[pair.end - 1]];
                        for (word, by) in words[pair.clone()].iter_mut().zip([change, -made_up]) {
                            word.1 = word.1.saturating_add_signed(by);
                        }
                        if let Some(later) = self.first_stray(words).filter(|&later| later > stray) {
                            stray = later;
                            continue 'repair;
                        }
                        words[pair.clone()].copy_from_slice(&kept[..pair.len()]);
                        if self.ticks > BUDGET {
                            return;
                        }
                    }
                }
            }
            return;
        }
    }

    /// The word in which a body that goes on to lose first parts from the true one, or the number of words if all
    /// win. `None` if the true one loses.
    fn first_stray(&mut self, words: &[Word]) -> Option<usize> {
        let (mut copies, world) = (self.copies, self.world);
        let (mut outcomes, mut strays) = ([Outcome::Running; 3], [words.len() - 1; 3]);
        let bodies = copies.bodies_mut();
        for (word, &(keys, ticks)) in words.iter().enumerate() {
            for (body, outcome) in bodies.iter_mut().zip(&mut outcomes) {
                for _ in 0..ticks {
                    if *outcome == Outcome::Running {
                        *outcome = world.step(body, keys);
                        self.ticks += 1;
                    }
                }
            }
            let apart =
                |body: &State| (body.x - bodies[0].x).abs() + (body.y - bodies[0].y).abs() > world.body.tile / 2;
            for ((body, outcome), stray) in bodies.iter().zip(outcomes).zip(&mut strays) {
                if apart(body) || outcome == Outcome::Dead {
                    *stray = word.min(*stray);
                }
            }
            if outcomes[0] == Outcome::Dead {
                return None;
            }
        }
        let losers = (1..bodies.len()).filter(|&index| outcomes[index] != Outcome::Won);
        (outcomes[0] == Outcome::Won).then(|| losers.map(|index| strays[index]).min().unwrap_or(words.len()))
    }
}
