/// A generator, then steps, then layers.
pub struct Pipeline;

/// A part of a [`Pipeline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The generator.
    Generate,
    /// The step at this position, from 0.
    Step(usize),
    /// All of the layers.
    Layers,
}
