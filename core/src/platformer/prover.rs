use std::sync::Arc;

use super::abilities::Abilities;
use super::body::{Body, Inputs, State, World};
use super::bot::{self, Bot};
use super::miss::{self, Miss};
use super::relaxed::Reached;
use super::tight;
use crate::decide::{Appearance, Audit, Character, Precision, Setup, Solver, Survey};
use crate::play::{CauseKind, Verdict};
use crate::{Cell, Finding, Level, Scratch};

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
        Solver::prove_into(self, level, scratch, verdict);
    }
}

impl Audit {
    /// Appends what it finds to `findings`. `verdict` is what `prover` said of `level`.
    pub fn run(
        &self,
        prover: &Prover,
        level: &Level,
        verdict: &Verdict,
        scratch: &mut Scratch,
        findings: &mut Vec<Finding>,
    ) {
        findings.extend(prover.audit(self, level, verdict, scratch));
    }
}

/// Surveys `level`, of which `prover` gave `verdict`. It is empty if the body cannot start.
pub fn survey(prover: &Prover, level: &Level, verdict: &Verdict, scratch: &mut Scratch) -> Survey {
    prover.survey(level, verdict, scratch)
}

/// The platformer as one solver among others.
// Never inlined, so that the generic code behind it is compiled in this crate and at its opt-level.
#[inline(never)]
pub fn platformer(prover: Prover) -> Arc<dyn Solver> {
    Arc::new(prover)
}

#[doc(hidden)]
impl Character for Prover {
    type State = State;
    type Game<'a> = World<'a>;
    type Reach = Reached;

    fn enter<'a>(&'a self, level: &'a Level) -> World<'a> {
        World::new(&self.body, level)
    }

    fn appearance(&self) -> Appearance {
        let settings = self.body.settings();
        let size = [settings.width, settings.height];
        Appearance { hz: settings.hz, tile_size: settings.tile_size, size, side_view: true }
    }

    fn budget(&self) -> u64 {
        self.budget
    }

    fn bound(
        world: &World,
        from: &State,
        precision: Precision,
        gives_up: impl FnMut(&Reached) -> bool,
    ) -> Option<Reached> {
        Reached::explore(world, *from, precision, gives_up)
    }

    fn guide(world: &Self::Game<'_>, reach: &Reached) -> impl FnMut(&State) -> Option<i64> {
        reach.guide(world)
    }

    fn wins_quickly(setup: &Setup<Self>, witness: &mut Inputs, scratch: &mut Scratch) -> bool {
        setup.character.bot.play(&setup.game, setup.start, witness, scratch)
    }

    fn add_margin(setup: &Setup<Self>, witness: &mut Inputs, scratch: &mut Scratch) {
        bot::add_margin(&setup.game, setup.start, witness, scratch);
    }

    fn explain_miss(setup: &Setup<Self>, from: Cell, to: Cell) -> (CauseKind, String) {
        Miss { world: &setup.game, abilities: &setup.character.abilities, from, to }.describe()
    }

    fn best_try(world: &World, from: &State) -> Option<([i64; 2], Inputs)> {
        miss::best_jump(world, from)
    }

    fn tight_jumps(setup: &Setup<Self>, witness: &Inputs, ticks: u32, scratch: &mut Scratch) -> Vec<Finding> {
        tight::find(&setup.game, setup.start, witness, ticks, scratch)
    }
}
