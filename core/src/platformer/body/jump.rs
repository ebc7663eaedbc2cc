//! A jump as a designer thinks of it.

use super::{Body, BodySettings};
use crate::Error;
use crate::play::Decimal;

impl BodySettings {
    /// Sets `jump_speed` to the least that lifts the feet `height` pixels when stepped tick by tick, which the
    /// textbook formula falls short of. With `time_to_apex`, in seconds, it first sets `gravity` to suit, and scales
    /// `fall_gravity` with it. Set `hz` beforehand. The keys of its errors are `jump_height` and `time_to_apex`.
    ///
    /// ```
    /// let mut settings = tileproof_core::body::BodySettings::default();
    /// settings.set_jump(42.5, None)?;
    /// assert_eq!(settings.jump_speed, 300.0);
    /// # Ok::<(), tileproof_core::Error>(())
    /// ```
    pub fn set_jump(&mut self, height: f64, time_to_apex: Option<f64>) -> Result<(), Error> {
        let body = Body::new(&Self { jump_speed: 0.0, ..self.clone() })?;
        let (mut solved, hz) = (self.clone(), i64::from(self.hz));
        let positive = |key, value: f64| {
            let decimal = Decimal::new(value).filter(|_| value > 0.0 && value <= 1e6);
            decimal.ok_or_else(|| Error::setting(key, format!("must be above 0 and at most a million, not {value:?}")))
        };
        let rise = positive("jump_height", height)?.ceil(body.px);
        let mut gravity = i128::from(body.gravity);
        if let Some(seconds) = time_to_apex {
            let ticks = positive("time_to_apex", seconds)?.ceil(hz);
            gravity = (4 * rise + ticks * ticks) / (2 * ticks * ticks);
            solved.gravity = gravity as f64;
            solved.fall_gravity = (gravity * i128::from(body.fall_gravity) / i128::from(body.gravity)).max(1) as f64;
            if gravity == 0 {
                return Err(Error::setting("time_to_apex", "is too long for this height: gravity would round to 0"));
            }
        }
        // A rise of n ticks is n * speed - gravity * n(n + 1)/2, and no other n gives more than the true one.
        let speed_for = |ticks: i128| (rise + gravity * ticks * (ticks + 1) / 2 + ticks - 1) / ticks;
        let ticks = (2 * rise / gravity).isqrt().max(1);
        solved.jump_speed = speed_for(ticks).min(speed_for(ticks + 1)) as f64 / hz as f64;
        Body::new(&solved)
            .map_err(|error| Error::setting("jump_height", format!("this jump cannot be had: {error}")))?;
        *self = solved;
        Ok(())
    }
}
