//! A choice that learns which of its options pay in this game.

use super::dice::Dice;

/// An option is judged as if it had already made so many finds at the usual rate.
const BENEFIT_OF_THE_DOUBT: f64 = 3.0;
/// The record fades over about so many finds, since one part of a level is not like the next.
const MEMORY: f64 = 150.0;

/// What a leg brought, and what it cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Yield {
    pub finds: f64,
    pub ticks: f64,
}

pub(super) struct Odds {
    /// Each option's weight before anything is known, and its record.
    options: Vec<(f64, Yield)>,
    /// The power of an option's relative yield by which its weight is multiplied.
    eagerness: f64,
}

impl Odds {
    pub(super) fn new(weights: impl IntoIterator<Item = f64>, eagerness: f64) -> Self {
        Self { options: weights.into_iter().map(|weight| (weight, Yield::default())).collect(), eagerness }
    }

    pub(super) fn choose(&self, dice: &mut Dice) -> usize {
        let sum = |of: fn(&Yield) -> f64| self.options.iter().map(|(_, record)| of(record)).sum::<f64>() + 1.0;
        let usual = sum(|record| record.finds) / sum(|record| record.ticks);
        let weight = |(weight, record): &(f64, Yield)| {
            let relative = (record.finds + BENEFIT_OF_THE_DOUBT) / (record.ticks * usual + BENEFIT_OF_THE_DOUBT);
            weight * libm::pow(relative.clamp(0.2, 5.0), self.eagerness)
        };
        dice.weighted(&self.options.iter().map(weight).collect::<Vec<_>>())
    }

    pub(super) fn learn(&mut self, option: usize, Yield { finds, ticks }: Yield) {
        let kept = MEMORY / (MEMORY + finds);
        for (index, (_, record)) in self.options.iter_mut().enumerate() {
            let share = f64::from(index == option);
            *record = Yield { finds: record.finds * kept + finds * share, ticks: record.ticks * kept + ticks * share };
        }
    }
}
