use super::bot::Bot;
use super::search::{Ending, ToGoal, search};
use super::{Cause, CauseKind, Verdict};
use crate::audit::Abilities;
use crate::body::{Body, Flaw, Inputs, World};
use crate::refute::{self, Focus, Guide, Reach};
use crate::{Level, Scratch};

/// The search that follows the coarse model gets one part in this many of the budget.
const FIRST_ROUND_SHARE: u64 = 20;

/// Decides levels for one body. Make it once, and share it between threads.
///
/// ```
/// use tileproof_core::body::{Body, Outcome};
/// use tileproof_core::prove::Prover;
/// use tileproof_core::{Level, Scratch};
///
/// let level = Level::from_text("S......G\n###..###")?;
/// let prover = Prover::new(Body::default());
/// let verdict = prover.prove(&level, &mut Scratch::default());
/// let witness = verdict.witness().expect("a pit of two tiles can be jumped");
/// assert_eq!(prover.body().replay(&level, witness)?.finish().outcome, Outcome::Won);
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prover {
    body: Body,
    bot: Bot,
    abilities: Abilities,
    budget: u64,
}

impl Prover {
    /// The steps that a search may take unless [`Prover::with_budget`] says otherwise.
    pub const DEFAULT_BUDGET: u64 = 2_000_000;

    /// A prover with the default budget.
    pub fn new(body: Body) -> Self {
        Self { bot: Bot::new(&body), abilities: Abilities::of(&body), body, budget: Self::DEFAULT_BUDGET }
    }

    /// Sets how many ticks the search may simulate in one level before it answers [`Verdict::Undecided`].
    #[must_use]
    pub fn with_budget(self, steps: u64) -> Self {
        Self { budget: steps, ..self }
    }

    /// The step budget.
    pub fn budget(&self) -> u64 {
        self.budget
    }

    /// The body that it proves levels for.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Decides one level. The verdict is the same on every machine.
    pub fn prove(&self, level: &Level, scratch: &mut Scratch) -> Verdict {
        let mut verdict = Verdict::default();
        self.prove_into(level, scratch, &mut verdict);
        verdict
    }

    /// As [`Prover::prove`], reusing the memory of the witness in `verdict`.
    pub fn prove_into(&self, level: &Level, scratch: &mut Scratch, verdict: &mut Verdict) {
        let mut witness = match verdict {
            Verdict::Completable(witness) => std::mem::take(witness),
            _ => Inputs::default(),
        };
        witness.clear();
        *verdict = self.decide(&World::new(&self.body, level), witness, scratch);
    }

    fn decide(&self, world: &World, mut witness: Inputs, scratch: &mut Scratch) -> Verdict {
        let invalid = |kind, at, message: &str| Verdict::Impossible(Cause::new(kind, at, message));
        let start = match world.start(0) {
            Err(Flaw::NoSpawn) => return invalid(CauseKind::NoSpawn, None, "the level has no spawn"),
            _ if world.level.goals.is_empty() => return invalid(CauseKind::NoGoal, None, "the level has no goal"),
            Err(Flaw::BuriedSpawn(at)) => {
                return invalid(CauseKind::BuriedSpawn, Some(at), "the body is inside a wall at the spawn");
            }
            Ok(start) => start,
        };
        if self.bot.play(world, start, &mut witness, scratch) {
            return Verdict::Completable(witness);
        }
        // Most levels are settled in the first round, which is several times cheaper.
        let (mut spent, mut stalled, mut is_modelled) = (0, (Ending::RanDry, start), true);
        for (focus, budget) in [(Focus::Coarse, self.budget / FIRST_ROUND_SHARE), (Focus::Sharp, self.budget)] {
            let count = |_: &Reach| {
                scratch.counters.relaxations += 1;
                false
            };
            // What is too much for the coarse model is too much for the sharp one.
            let reach = is_modelled.then(|| Reach::explore(world, start, focus, count)).flatten();
            let budget = budget.saturating_sub(spent);
            is_modelled = reach.is_some();
            witness.clear();
            let searched = match &reach {
                Some(reach) if !reach.may_win() => {
                    return Verdict::Impossible(refute::cause(world, reach, &self.abilities, world.cell_of(&start)));
                }
                Some(reach) => search(world, start, &mut Guide::new(world, reach), budget, &mut witness, scratch),
                None => search(world, start, &mut ToGoal(world), budget, &mut witness, scratch),
            };
            if searched.ending == Ending::Won {
                self.bot.widen(world, &mut witness, scratch);
                return Verdict::Completable(witness);
            }
            spent += searched.steps;
            stalled = (searched.ending, searched.nearest);
        }
        let (kind, why) = match stalled.0 {
            Ending::OutOfBudget => (CauseKind::OutOfBudget, "spent its budget"),
            _ => (CauseKind::NoRouteFound, "found no route"),
        };
        let at = world.cell_of(&stalled.1);
        let aside =
            if is_modelled { "" } else { " (this level or body is past the limits of a proof that it is impossible)" };
        let message = format!("the search {why} in {spent} steps; the body got as far as {at}{aside}");
        Verdict::Undecided(Cause::new(kind, Some(at), message))
    }
}
