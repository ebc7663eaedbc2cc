//! How far to the side a body can be at each height, after it has last had footing. No level changes this, since
//! whatever a body meets only holds it back or brings it down sooner.

use crate::platformer::body::Body;
use crate::platformer::span::FAR;

/// So many rows from the start, up or down, are tabled.
const ROWS: i64 = 64;
/// A body that is slower than these allow gets no bound.
const MOST_COYOTE_TICKS: u16 = 128;
const MOST_TICKS: i64 = 8192;

#[derive(Clone, Debug)]
pub(super) struct Envelope {
    /// The most ticks for which the feet can be at or above the top of a row, from [`ROWS`] above the start down.
    feet: Vec<i64>,
    /// The same for the head being above a row's bottom.
    head: Vec<i64>,
    /// The most ticks that a fall spends in each row from the start down.
    in_row: Vec<i64>,
    run_speed: i64,
    /// The rows that the body may go down before a late jump, and so rise again from.
    pub rows_before_a_jump: i64,
    /// The most that the feet rise.
    pub rise: i64,
}

impl Envelope {
    /// With so many `jumps`, each at the top of the last. It bounds the body only if that is the most, and at most 1.
    pub fn new(body: &Body, jumps: u16) -> Option<Self> {
        let blank = vec![0; 2 * ROWS as usize + 1];
        let last_chance = if jumps == 0 { 1 } else { body.coyote_ticks.max(1) };
        if last_chance > MOST_COYOTE_TICKS {
            return None;
        }
        // Every fall has begun by this depth: it may follow a last step down a ladder, and a late jump that a ceiling
        // stops at once.
        let late = i64::from(last_chance);
        let deepest = body.climb_speed + late * (late - 1) / 2 * body.gravity.max(body.fall_gravity);
        let rows_before_a_jump = (deepest + (-body.height).rem_euclid(body.tile)) / body.tile;
        let in_row =
            (0..ROWS).map(|row| if jumps > 1 { MOST_TICKS } else { ticks_in_row(body, row * body.tile - deepest) });
        let mut envelope = Self {
            feet: blank.clone(),
            head: blank,
            in_row: in_row.collect(),
            run_speed: body.run_speed,
            rows_before_a_jump,
            rise: 0,
        };
        for first_jump in 1..=i64::from(last_chance) {
            envelope.add_flight(body, first_jump, jumps)?;
        }
        for ticks in [&mut envelope.feet, &mut envelope.head] {
            (1..ticks.len()).for_each(|row| ticks[row] = ticks[row].max(ticks[row - 1]));
        }
        (envelope.rise < (ROWS - 17) * body.tile).then_some(envelope)
    }

    /// The highest that any flight can be after each tick, if it first jumps in the tick `first_jump`.
    fn add_flight(&mut self, body: &Body, first_jump: i64, mut jumps: u16) -> Option<()> {
        let (tile, from_rest) = (body.tile, body.gravity.min(body.fall_gravity));
        let (mut y, mut vy) = (-body.hover(), 0);
        for tick in 1..=MOST_TICKS {
            // The sideways move comes first, and so is made at the height of the tick before.
            let rows = [(y + tile - 1).div_euclid(tile), (y - body.height).div_euclid(tile)];
            if rows[1] > ROWS {
                return Some(());
            }
            for (ticks, row) in [&mut self.feet, &mut self.head].into_iter().zip(rows) {
                if let Some(ticks) = ticks.get_mut((row + ROWS).max(0) as usize) {
                    *ticks = tick.max(*ticks);
                }
            }
            if jumps > 0 && tick >= first_jump && vy >= 0 {
                (jumps, vy) = (jumps - 1, -body.jump_speed);
            }
            // This never falls as vy grows, so a body that is slower now stays lower.
            vy = body.max_fall.min(if vy > 0 { vy + body.fall_gravity } else { from_rest.min(vy + body.gravity) });
            y += vy;
            self.rise = self.rise.max(-y);
        }
        None
    }

    /// How far the body can have gone while its feet are at or above the top of the row so far `down`.
    #[inline]
    pub fn with_feet_above(&self, down: i64) -> Option<i64> {
        self.reach(&self.feet, down)
    }

    /// The same while its head is above that row's bottom.
    #[inline]
    pub fn with_head_in(&self, down: i64) -> Option<i64> {
        self.reach(&self.head, down)
    }

    /// How far the body can go while it falls through the row so far `down`.
    #[inline]
    pub fn while_in_row(&self, down: i64) -> i64 {
        usize::try_from(down.min(ROWS - 1)).map_or(MOST_TICKS, |row| self.in_row[row]) * self.run_speed
    }

    #[inline]
    fn reach(&self, ticks: &[i64], down: i64) -> Option<i64> {
        match ticks.get(usize::try_from(down + ROWS).ok()?) {
            Some(&ticks) => (ticks > 0).then_some(ticks * self.run_speed),
            None => Some(FAR),
        }
    }
}

/// The most ticks that start within one row, for a body that enters it after a fall of more than `fallen`.
fn ticks_in_row(body: &Body, fallen: i64) -> i64 {
    let speed = (2 * i128::from(body.fall_gravity) * i128::from(fallen.max(0))).isqrt() as i64 - body.fall_gravity;
    let speeds = (1..MOST_TICKS).map(|tick| body.max_fall.min(speed + tick * body.fall_gravity));
    let depths = speeds.scan(0, |depth, speed| Some(*depth + speed).inspect(|sum| *depth = *sum));
    if speed <= 0 { MOST_TICKS } else { 1 + depths.take_while(|&depth| depth < body.tile).count() as i64 }
}
