//! Seeded levels that can be finished but for one fault of a known kind and place.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tileproof_core::body::Body;
use tileproof_core::prove::{Cause, CauseKind, Prover};
use tileproof_core::{Cell, EMPTY, Level, Scratch};

use crate::common::{body, platformer};
use crate::generated::level_of;

const KINDS: u32 = 8;
const ROCK: i16 = 1;
const SPIKES: i16 = 3;

pub struct Planted {
    pub level: Level,
    pub prover: Prover,
    pub cause: Cause,
    pub kind: CauseKind,
    pub columns: RangeInclusive<i32>,
}

impl Planted {
    /// A generated level, with planks, caves and in half of them ramps. Nothing if the fault leaves it completable.
    pub fn new(seed: u32) -> Option<Self> {
        let (mut dice, generator) = (Pcg32::new(seed.into(), 7), platformer(seed / KINDS % 2 == 1));
        let mut pick = |least: i32, most: i32| least + (dice.next_u32() % (most - least + 1) as u32) as i32;
        let mut level = level_of(&generator, seed);
        let prover = Prover::new(if seed % KINDS == 6 { body(|it| it.height = 24.0) } else { Body::default() });
        prover.prove(&level, &mut Scratch::default()).witness()?;

        let (x, bottom) = (pick(10, generator.width as i32 - 20), level.grid.height() as i32 - 1);
        let (ground, goal) = (Some(level.ground_rows[x as usize - 1]).filter(|&row| row > 0)?, level.goals[0]);
        let mut fill = |columns: &RangeInclusive<i32>, rows: RangeInclusive<i32>, tile| {
            columns.clone().for_each(|x| rows.clone().for_each(|y| level.grid.set(x, y, tile)));
        };
        let mut flatten = |columns: RangeInclusive<i32>| {
            fill(&columns, 0..=ground - 1, EMPTY);
            fill(&columns, ground..=bottom, ROCK);
        };
        let length =
            [pick(6, 8), pick(1, 3), pick(6, 7), 3, pick(1, 2), 0, pick(1, 3), pick(1, 3)][(seed % KINDS) as usize];
        let mut columns = x..=x + length - 1;
        flatten(x - 4..=x + length + 3);
        let kind = match seed % KINDS {
            0 => {
                fill(&columns, 0..=bottom, EMPTY);
                CauseKind::GapTooWide
            }
            1 | 7 => {
                fill(&columns, ground - if seed % KINDS == 1 { 3 } else { pick(4, 6) }..=ground, ROCK);
                CauseKind::TooHigh
            }
            2 => {
                fill(&columns, ground - 1..=ground - 1, SPIKES);
                CauseKind::Hazards
            }
            3 => {
                fill(&columns, 0..=bottom, EMPTY);
                fill(&(x - 1..=x + length), 0..=ground - 2, ROCK);
                CauseKind::LowCeiling
            }
            4 => {
                fill(&columns, 0..=bottom, ROCK);
                fill(&(0..=x), 0..=0, ROCK);
                fill(&(0..=0), 0..=bottom, ROCK);
                fill(&(0..=x), bottom..=bottom, ROCK);
                CauseKind::Sealed
            }
            5 => {
                columns = goal.x..=goal.x;
                fill(&columns, goal.y..=goal.y, ROCK);
                CauseKind::BuriedGoal
            }
            _ => {
                fill(&columns, 0..=ground - 2, ROCK);
                CauseKind::LowCeiling
            }
        };
        // The fault must be the only one: without it, the flattened level can be finished.
        let mut healed = level.clone();
        for Cell { x, y } in (x - 4..=x + length + 3).flat_map(|x| (1..=bottom).map(move |y| Cell::new(x, y))) {
            healed.grid.set(x, y, if y < ground { EMPTY } else { ROCK });
        }
        healed.grid.set(goal.x, goal.y, EMPTY);
        prover.prove(&healed, &mut Scratch::default()).witness()?;
        let verdict = prover.prove(&level, &mut Scratch::default());
        let cause = verdict.cause().filter(|_| verdict.name() == "impossible")?.clone();
        Some(Self { level, prover, cause, kind, columns })
    }

    /// Whether a cause has the fault's kind, and its cell is in the fault or within two columns.
    pub fn is_named_by(&self, cause: &Cause) -> bool {
        let near = self.columns.start() - 2..=self.columns.end() + 2;
        cause.kind == self.kind && cause.at.is_some_and(|at| near.contains(&at.x))
    }
}
