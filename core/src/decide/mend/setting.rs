//! The least change of one setting with which a character wins.

use super::trial::{is_proved, quick_trial, trial};
use crate::decide::{Character, Setting};
use crate::play::CauseKind;
use crate::{Level, Scratch};

/// The parts of the way to a setting's limit that are tried, until one wins.
const REACHES: [f64; 3] = [0.125, 0.375, 1.0];

/// A setting's values as whole numbers: of its own unit, or of tenths if it is small.
#[derive(Clone, Copy)]
struct Dial {
    now: Setting,
}

impl Dial {
    fn parts(self) -> f64 {
        if self.now.value < 10.0 { 10.0 } else { 1.0 }
    }

    fn count(self, value: f64) -> i64 {
        (value * self.parts() + 0.5) as i64
    }

    fn at(self, count: i64) -> Setting {
        Setting { value: count as f64 / self.parts(), ..self.now }
    }

    fn share(self, count: i64) -> f64 {
        (self.at(count).value / self.now.value - 1.0).abs()
    }
}

/// Of the settings that bear on a cause of this `kind`, the one that changes by the least share.
pub(super) fn nearest_setting<C: Character>(
    character: &C,
    level: &Level,
    kind: CauseKind,
    scratch: &mut Scratch,
) -> Option<Setting> {
    let mut nearest: Option<(Dial, i64)> = None;
    for (now @ Setting { value, .. }, limit) in character.settings_against(kind) {
        let dial = Dial { now };
        let mut wins =
            |count| character.with(dial.at(count)).is_some_and(|it| quick_trial(&it, level, scratch).is_some());
        let least = nearest.map(|(dial, count)| dial.share(count));
        let reaches =
            least.map_or(REACHES.to_vec(), |share| vec![(share * value / (limit - value).abs()).clamp(0.0, 1.0)]);
        let tries = reaches.iter().map(|reach| dial.count(value + (limit - value) * reach));
        let Some(mut winning) = tries.into_iter().find(|&count| wins(count)) else { continue };
        let mut losing = dial.count(value);
        while winning.abs_diff(losing) > 1 {
            let middle = winning.midpoint(losing);
            *(if wins(middle) { &mut winning } else { &mut losing }) = middle;
        }
        if least.is_none_or(|least| dial.share(winning) < least) {
            nearest = Some((dial, winning));
        }
    }
    // A search wins with a little less than stock moves need, but costs far more. So it goes by hundredths.
    let (dial, mut winning) = nearest?;
    let losing = dial.count(dial.now.value);
    let step = (losing / 100).max(1) * (losing - winning).signum();
    let mut wins = |count| character.with(dial.at(count)).is_some_and(|it| trial(&it, level, scratch).is_some());
    while (losing - winning).abs() > step.abs() && wins(winning + step) {
        winning += step;
    }
    // A user who tries it must see the gate pass, and the prover takes other roads than a trial does.
    let mut tries = [0, 1, 3, 8].into_iter().map(|back| dial.at(winning - back * step));
    tries.find(|&setting| character.with(setting).is_some_and(|it| is_proved(&it, level, scratch)))
}
