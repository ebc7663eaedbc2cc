//! What a figure shows of a verdict or of one finding: a place, and the stretch of a route that leads there.

use super::album::Drawn;
use super::take::Take;

/// Playback starts this many seconds before the moment that matters.
const RUN_UP: u64 = 2;

pub(super) struct Scene<'a> {
    /// The cell that gets a ring.
    pub(super) at: Option<[i32; 2]>,
    pub(super) take: Option<Take<'a>>,
    /// The moment that matters.
    tick: u64,
}

impl<'a> Scene<'a> {
    pub(super) fn of_verdict(drawn: &Drawn<'a>) -> Self {
        let (take, cause) = (Take::own(drawn), drawn.illustration.record.cause.as_ref());
        let failed = take.as_ref().filter(|take| !take.is_witness());
        let tick = failed.map_or(0, |take| take.route.missed_from.unwrap_or(take.route.ticks));
        Self { at: cause.and_then(|cause| cause.at), take, tick }
    }

    /// One that no inputs lead to, such as a plank out of reach, has nothing to play.
    pub(super) fn of_finding(drawn: &Drawn<'a>, index: usize) -> Self {
        let record = &drawn.illustration.record;
        let finding = &record.findings[index];
        let way = Take::way(drawn, index).map(|take| (take.route.ticks, take));
        let (tick, take) = way.or_else(|| record.tick_of(finding).zip(Take::own(drawn))).unzip();
        Self { at: Some(finding.at), take, tick: tick.unwrap_or(0) }
    }

    /// As `figure.js` reads it.
    pub(super) fn json(&self) -> String {
        let from = self.tick.saturating_sub(self.take.as_ref().map_or(0, |take| RUN_UP * u64::from(take.route.hz)));
        let route = self.take.as_ref().map(|take| &take.id);
        serde_json::json!({ "at": self.at, "route": route, "tick": self.tick, "from": from }).to_string()
    }
}
