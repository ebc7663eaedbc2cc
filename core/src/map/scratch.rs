use std::any::Any;
use std::fmt;

/// Work done, counted in steps and so the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Ticks of the body that were simulated one by one.
    pub ticks: u64,
    /// States that the prover's search expanded.
    pub states: u64,
    /// Steps of the relaxed model.
    pub relaxations: u64,
    /// Ticks that were spent on giving a witness margin, and on the checks of that witness.
    pub margin: u64,
    /// Tiles that the tiling solver chose.
    pub decisions: u64,
    /// Cells whose neighbours the tiling solver narrowed.
    pub propagations: u64,
    /// Dead ends that the tiling solver backed out of.
    pub backtracks: u64,
    /// Attempts that the tiling solver threw away.
    pub restarts: u64,
    /// Ticks and relaxed steps that were spent on keeping a witness between the map's sides.
    pub reroutes: u64,
    /// Ticks and relaxed steps that were spent on a closer look at what the usual ones left open.
    pub refinements: u64,
    /// Ticks, and rows of a flight, that were looked at on a level's graph of stretches.
    pub planning: u64,
}

impl Counters {
    /// Each counter with its name.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        [
            ("ticks", self.ticks),
            ("states", self.states),
            ("relaxations", self.relaxations),
            ("margin", self.margin),
            ("decisions", self.decisions),
            ("propagations", self.propagations),
            ("backtracks", self.backtracks),
            ("restarts", self.restarts),
            ("reroutes", self.reroutes),
            ("refinements", self.refinements),
            ("planning", self.planning),
        ]
        .into_iter()
    }
}

/// Working memory. Keep one for each thread and pass it to every call, so that a seed allocates nothing.
/// What it held before never changes a result.
#[derive(Default)]
pub struct Scratch {
    /// The work done with this scratch since the caller last reset them.
    pub counters: Counters,
    buffers: Vec<Box<dyn Any + Send>>,
}

impl Scratch {
    /// Lends `work` the buffers of type `T`, as their last user left them.
    #[inline]
    pub(crate) fn with<T: Any + Default + Send, R>(&mut self, work: impl FnOnce(&mut T, &mut Self) -> R) -> R {
        let found = self.buffers.iter().position(|buffers| buffers.is::<T>());
        let kept = found.and_then(|index| self.buffers.swap_remove(index).downcast().ok());
        let mut buffers: Box<T> = kept.unwrap_or_default();
        let result = work(&mut buffers, self);
        self.buffers.push(buffers);
        result
    }

    /// Lends `work` counters that start at 0, and adds its ticks and relaxed steps to one `counter`. Stored baselines
    /// know nothing of newer kinds of work, and would take them for more of the old.
    pub(crate) fn counting_as<R>(
        &mut self,
        counter: fn(&mut Counters) -> &mut u64,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let before = std::mem::take(&mut self.counters);
        let result = work(self);
        let spent = std::mem::replace(&mut self.counters, before);
        *counter(&mut self.counters) += spent.ticks + spent.relaxations;
        result
    }

    pub(crate) fn planning<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.counting_as(|counters| &mut counters.planning, work)
    }

    pub(crate) fn refining<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.counting_as(|counters| &mut counters.refinements, work)
    }
}

impl fmt::Debug for Scratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scratch").field("counters", &self.counters).finish_non_exhaustive()
    }
}
