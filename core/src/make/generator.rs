use crate::{Error, Finding, Level, Scratch, Seed, Shapes};

/// Turns a seed into a level. Implement it to run a generator of your own through a [`Pipeline`](crate::Pipeline).
pub trait Generator: Send + Sync {
    /// Makes the seed's map in `level`, which it starts with [`Level::reset`].
    /// Fails on senseless settings, or when this seed has no map.
    fn generate_into(&self, seed: Seed, level: &mut Level, scratch: &mut Scratch) -> Result<(), Error>;

    /// Refuses settings that make no sense, without making a map.
    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The shapes that its tiles have unless a recipe says otherwise.
    fn shapes(&self) -> Shapes {
        Shapes::default()
    }

    /// Adds a finding for each promise that `level`, fresh from [`Generator::generate_into`], breaks.
    fn check_promises(&self, _level: &Level, _scratch: &mut Scratch, _findings: &mut Vec<Finding>) {}

    /// The seed's map, in memory of its own.
    fn generate(&self, seed: impl Into<Seed>) -> Result<Level, Error>
    where
        Self: Sized,
    {
        let mut level = Level { shapes: self.shapes(), ..Level::default() };
        self.generate_into(seed.into(), &mut level, &mut Scratch::default())?;
        Ok(level)
    }
}
