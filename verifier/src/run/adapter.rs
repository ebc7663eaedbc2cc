//! Takes seeds through the tests of a game's adapter.

use std::time::{Duration, Instant};

use tileproof_core::internal::{AdapterTest, Tested};
use tileproof_core::{Level, Scratch};

use crate::game::{Game, Player};
use crate::source::{SeedError, Worker};

/// One test over all seeds so far.
#[derive(Default)]
pub(crate) struct Trial {
    /// How many comparisons agreed. `None` if the game lacks what is tested.
    pub(crate) agreed: Option<usize>,
    /// The first seed on which one did not, and how.
    pub(crate) failure: Option<(u64, String)>,
}

impl Trial {
    fn add(&mut self, seed: u64, tested: Option<Tested>) {
        match tested {
            Some(Ok(count)) => *self.agreed.get_or_insert(0) += count,
            Some(Err(how)) => _ = self.failure.get_or_insert((seed, how)),
            None => {}
        }
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) seeds: u64,
    pub(crate) repeatable: Trial,
    pub(crate) load: Trial,
    pub(crate) state: Trial,
    /// While exploring, with its saves and loads.
    pub(crate) exploring: (u64, Duration),
    /// While playing whole routes.
    pub(crate) playing: (u64, Duration),
    pub(crate) error: Option<(u64, SeedError)>,
}

impl Tally {
    pub(crate) fn passed(&self) -> bool {
        self.error.is_none() && [&self.repeatable, &self.load, &self.state].iter().all(|trial| trial.failure.is_none())
    }
}

/// `player` has played the seeds before this one, and is compared with a new process that has played none.
pub(crate) fn test_seed(
    game: &Game,
    (worker, player): (&mut dyn Worker, &mut dyn Player),
    seed: u64,
    tally: &mut Tally,
) {
    tally.seeds += 1;
    let mut level = Level::default();
    let made = worker.level(seed, &mut level, &mut Scratch::default(), &mut |_, _, _| {});
    let given = (!game.makes_its_level).then_some(&level);
    tally.error = made.and_then(|_| test(game, player, seed, given, tally)).err().map(|error| (seed, error));
}

fn test(
    game: &Game,
    player: &mut dyn Player,
    seed: u64,
    level: Option<&Level>,
    tally: &mut Tally,
) -> Result<(), SeedError> {
    let mut routes = None;
    player.play(seed, level, &mut |session, shown| {
        let mut clock = (session.ticks(), Instant::now());
        let mut lap = |ticks: u64, sum: &mut (u64, Duration)| {
            let before = std::mem::replace(&mut clock, (ticks, Instant::now()));
            *sum = (sum.0 + ticks - before.0, sum.1 + before.1.elapsed());
        };
        let test = routes.insert(AdapterTest::new(session, seed, level.or(shown.as_ref().map(|shown| &shown.0)))?);
        lap(session.ticks(), &mut tally.exploring);
        tally.repeatable.add(seed, Some(test.repeats(session)?));
        lap(session.ticks(), &mut tally.playing);
        // The others would blame the wrong thing for a game that does not repeat itself.
        if tally.passed() {
            tally.load.add(seed, test.loads(session)?);
            tally.state.add(seed, test.states(session)?);
        }
        Ok(())
    })?;
    let Some(test) = routes else { return Ok(()) };
    let mut fresh = game.host.player(&game.settings);
    fresh.play(seed, level, &mut |session, _| {
        tally.repeatable.add(seed, Some(test.repeats(session)?.map_err(|how| format!("in a new process, {how}"))));
        Ok(())
    })?;
    fresh.close()
}
