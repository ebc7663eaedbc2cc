//! The keys of one flight, and that flight played by the real body.

use std::ops::Range;

use super::approach::{Word, braking_distance};
use crate::Cell;
use crate::platformer::body::moves::LONGEST_SECONDS;
use crate::platformer::body::{Body, Game, Keys, Outcome, State, World};
use crate::platformer::stretches::map::{Map, Sort};

/// As the end of a press: it is held to the top of the jump, and made again for each air jump or wall jump.
pub(super) const AND_AGAIN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Flight {
    pub button: Keys,
    /// The ticks in which that is held.
    pub press: Range<u32>,
    /// It steers to this side from the tick `wait` on, and lets go in time to stop at `aim`, if it has one.
    pub side: i64,
    pub wait: u32,
    pub aim: Option<i64>,
    /// If not 0, how it steers once it is below its start.
    pub below: i64,
    /// Whether it catches a ladder.
    pub grabs: bool,
}

/// How a move ended.
pub(super) enum End {
    /// With footing on this stretch, where it can stop.
    On(usize, State),
    /// It is alive, and overlaps the cell that it was sent to.
    Touched,
    Won,
    Dead,
}

impl Flight {
    /// With no button, and steering all the way.
    pub const fn towards(side: i64) -> Self {
        Self { button: Keys::NONE, press: 0..0, side, wait: 0, aim: None, below: 0, grabs: false }
    }

    pub const fn jump(side: i64, hold: u32) -> Self {
        Self { button: Keys::JUMP, press: 0..hold, ..Self::towards(side) }
    }

    /// Which way it steers in a tick. Once it has let go, it stays so.
    #[inline]
    pub fn steering(&mut self, body: &Body, tick: u32, x: i64, vx: i64) -> i64 {
        if tick < self.wait {
            return 0;
        } else if let Some(aim) = self.aim.filter(|_| self.side != 0) {
            let speed = (body.steer(vx, self.side, false) * self.side).max(0);
            if (aim - x) * self.side < speed + braking_distance(speed, body.air_decel) {
                self.side = 0;
            }
        }
        self.side
    }

    /// Plays it until the body is at rest. Each tick adds a word, or lengthens the last.
    pub fn play(
        mut self,
        (world, map): (&World, &Map),
        mut state: State,
        touch: Option<Cell>,
        words: &mut Vec<Word>,
    ) -> Option<End> {
        let (body, start, own) = (world.body, state, map.under(&state, world.body.tile));
        let (mut has_left, mut has_jumped, mut has_landed, mut rung) = (false, false, false, None);
        for tick in 0..LONGEST_SECONDS * body.hz {
            let button = match self.press.end {
                _ if tick < self.press.start => Keys::NONE,
                AND_AGAIN => body.jump_button(&state, has_jumped),
                end if tick < end => self.button,
                _ => Keys::NONE,
            };
            let side = if self.below != 0 && state.y > start.y {
                self.below
            } else {
                self.steering(body, tick, state.x, state.vx)
            };
            let keys = match rung.map(|rung: usize| map.stretches[rung].row * body.tile) {
                // Moves from a rung start at its top.
                Some(top) if state.y > top => Keys::UP,
                _ if has_landed => Keys::NONE,
                _ => button | Keys::towards(side) | if self.grabs { Keys::UP } else { Keys::NONE },
            };
            let before = state;
            add_tick(words, keys);
            match world.step(&mut state, keys) {
                Outcome::Won => return Some(End::Won),
                Outcome::Dead => return Some(End::Dead),
                Outcome::Running
                    if touch.is_some_and(|cell| world.scale().covered(state.pose(body), 0).contains(cell)) =>
                {
                    return Some(End::Touched);
                }
                Outcome::Running if !(0..world.width()).contains(&state.x) && state.y <= start.y => return None,
                Outcome::Running => {}
            }
            (has_left, has_jumped) = (has_left || !state.has_footing(), has_jumped || button == Keys::JUMP);
            let climbs_on = self.button != Keys::JUMP && tick + 1 < self.press.end;
            if state.has_footing() && !climbs_on {
                let under = rung.filter(|_| state.climbing).or_else(|| map.under(&state, body.tile));
                has_landed |= under.is_some() && (has_left || under != own);
                rung = under.filter(|&under| has_landed && map.stretches[under].sort == Sort::Rung);
                if state == before && tick >= self.wait.max(self.press.start) {
                    return under.map(|under| End::On(under, state));
                }
            } else {
                rung = None;
            }
        }
        None
    }
}

#[inline]
pub(super) fn add_tick(words: &mut Vec<Word>, keys: Keys) {
    match words.last_mut() {
        Some((last, ticks)) if *last == keys => *ticks += 1,
        _ => words.push((keys, 1)),
    }
}
