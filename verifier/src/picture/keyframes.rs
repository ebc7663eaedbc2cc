//! The few ticks of a path from which all the others can be had, by moving evenly between them.

const ANY_SPEED: [[f64; 2]; 2] = [[f64::NEG_INFINITY, f64::INFINITY]; 2];

/// At most `most` ticks, among them the first, the last and `needed`. Their places are taken to be rounded.
/// No tick is then off by more than 1 along an axis, or by as much more as `most` makes necessary.
pub(super) fn keyframes(path: &[[f64; 2]], needed: Option<usize>, most: usize) -> Vec<usize> {
    let mut attempts = (0..64).map(|doublings| within(path, needed, 2_f64.powi(doublings)));
    attempts.find(|ticks| ticks.len() <= most).unwrap_or_default()
}

fn within(path: &[[f64; 2]], needed: Option<usize>, slack: f64) -> Vec<usize> {
    // The least and most speed along each axis at which a move from `from` passes near enough to every tick since.
    let (mut ticks, mut from, mut speeds) = (vec![0], 0, ANY_SPEED);
    for (tick, place) in path.iter().enumerate().skip(1) {
        let speed = |from: usize, axis: usize, to: f64| (to - path[from][axis].round()) / (tick - from) as f64;
        let fits = |axis: usize| (speeds[axis][0]..=speeds[axis][1]).contains(&speed(from, axis, place[axis].round()));
        if from < tick - 1 && (needed == Some(tick - 1) || !fits(0) || !fits(1)) {
            (from, speeds) = (tick - 1, ANY_SPEED);
            ticks.push(from);
        }
        for (axis, [least, most]) in speeds.iter_mut().enumerate() {
            *least = least.max(speed(from, axis, place[axis] - slack));
            *most = most.min(speed(from, axis, place[axis] + slack));
        }
    }
    ticks.extend((path.len() > 1).then(|| path.len() - 1));
    ticks
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A run with a jump in every hundred ticks, and one leap as through a portal.
    fn path() -> Vec<[f64; 2]> {
        let place = |tick: u32| {
            let airborne = f64::from((tick % 100).min(32));
            [f64::from(tick) * 7.33 + if tick > 1250 { 5000.0 } else { 0.0 }, 0.55 * airborne * (airborne - 32.0)]
        };
        (0..3000).map(place).collect()
    }

    fn worst_error(path: &[[f64; 2]], ticks: &[usize]) -> f64 {
        let errors = ticks.array_windows().flat_map(|&[from, to]| {
            (from..=to).flat_map(move |tick| {
                let share = (tick - from) as f64 / (to - from) as f64;
                let between = |axis: usize| path[from][axis].round() * (1.0 - share) + path[to][axis].round() * share;
                [0, 1].map(|axis| (between(axis) - path[tick][axis]).abs())
            })
        });
        errors.fold(0.0, f64::max)
    }

    #[test]
    fn every_tick_can_be_had_from_a_fifth_of_them() {
        let ticks = keyframes(&path(), Some(77), usize::MAX);
        assert!(ticks.len() < 600 && [0, 77, 1250, 1251, 2999].iter().all(|tick| ticks.contains(tick)), "{ticks:?}");
        assert!(worst_error(&path(), &ticks) < 1.001);
    }

    #[test]
    fn fewer_ticks_cost_some_precision() {
        let ticks = keyframes(&path(), None, 200);
        assert!(ticks.len() <= 200 && worst_error(&path(), &ticks) < 16.001);
        assert_eq!(keyframes(&[[0.0; 2]], Some(0), 200), [0]);
    }
}
