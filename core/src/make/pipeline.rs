use std::{fmt, mem};

use crate::make::layers::LayerRules;
use crate::make::steps::Step;
use crate::{Error, ErrorKind, Generator, Layer, Level, Scratch, Seed, Shapes, Thing, Tile};

/// A generator, then steps, then layers: a recipe, in code.
///
/// ```
/// use tileproof_core::generate::Platformer;
/// use tileproof_core::layers::{Autotile, Draw, LayerRules};
/// use tileproof_core::steps::Scatter;
/// use tileproof_core::{EMPTY, Level, Pipeline, Scratch};
///
/// let (grass, dirt, bush) = (0, 1, 2);
/// let mut pipeline = Pipeline::new(Platformer::new(grass, dirt));
/// let mut bushes = Scatter::new(bush, EMPTY, 0.2);
/// bushes.below = Some(grass);
/// pipeline.steps.push(bushes.into());
/// pipeline.layers.push(LayerRules::new("ground", [Draw::autotiled([grass, dirt], Autotile::Blob, 0)]));
///
/// // After the first seeds, this loop allocates nothing.
/// let (mut level, mut scratch) = (Level::default(), Scratch::default());
/// for seed in 0..10 {
///     pipeline.generate_into(seed, &mut level, &mut scratch)?;
///     assert_eq!(level.layers[0].name, "ground");
/// }
/// # Ok::<(), tileproof_core::Error>(())
/// ```
#[non_exhaustive]
pub struct Pipeline {
    /// Makes the first grid.
    pub generator: Box<dyn Generator>,
    /// Change the grid, in order.
    pub steps: Vec<Step>,
    /// Made from the finished grid, bottom first.
    pub layers: Vec<LayerRules>,
    /// The shape of each tile; at first the generator's own.
    pub shapes: Shapes,
    /// After the steps, each cell of one of these tiles gets the thing of that name.
    pub things: Vec<(Tile, String)>,
}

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

/// The last seed's layers wait here, so that an observer never sees them and their memory is used again.
#[derive(Default)]
struct SpareLayers(Vec<Layer>);

impl Pipeline {
    /// A generator with no steps or layers yet.
    pub fn new(generator: impl Generator + 'static) -> Self {
        Self::from_boxed(Box::new(generator))
    }

    /// As [`Pipeline::new`], for a generator chosen at run time.
    pub fn from_boxed(generator: Box<dyn Generator>) -> Self {
        Self { shapes: generator.shapes(), generator, steps: Vec::new(), layers: Vec::new(), things: Vec::new() }
    }

    /// Refuses settings that make no sense. Keys start with `generator`, `steps.N` or `layers.N`.
    pub fn validate(&self) -> Result<(), Error> {
        self.generator.validate().map_err(in_generator)?;
        for (position, step) in self.steps.iter().enumerate() {
            step.validate().map_err(in_list("steps", position))?;
        }
        for (position, rules) in self.layers.iter().enumerate() {
            rules.validate().map_err(in_list("layers", position))?;
        }
        Ok(())
    }

    /// The seed's level, in memory of its own.
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<Level, Error> {
        let mut level = Level::default();
        self.generate_into(seed, &mut level, &mut Scratch::default())?;
        Ok(level)
    }

    /// Makes the seed's level in `level`, using its memory again. After an error, `level` holds no usable map.
    pub fn generate_into(&self, seed: impl Into<Seed>, level: &mut Level, scratch: &mut Scratch) -> Result<(), Error> {
        self.generate_observed(seed.into(), level, scratch, &mut |_, _, _| {})
    }

    /// As [`Pipeline::generate_into`], and calls `observer` after each stage.
    /// [`Stage::Layers`] always comes, and last; before it the level has none of the pipeline's layers.
    pub fn generate_observed(
        &self,
        seed: impl Into<Seed>,
        level: &mut Level,
        scratch: &mut Scratch,
        observer: &mut dyn FnMut(Stage, &Level, &mut Scratch),
    ) -> Result<(), Error> {
        self.run(seed.into(), level, scratch, observer)
    }

    fn run(
        &self,
        seed: Seed,
        level: &mut Level,
        scratch: &mut Scratch,
        observer: &mut dyn FnMut(Stage, &Level, &mut Scratch),
    ) -> Result<(), Error> {
        // Comparing only reads; cloning would write to a count that every thread shares.
        if level.shapes != self.shapes {
            level.shapes = self.shapes.clone();
        }
        scratch.with(|SpareLayers(spare), scratch| {
            if !level.layers.is_empty() {
                *spare = mem::take(&mut level.layers);
            }
            level.things.clear();
            self.generator.generate_into(seed, level, scratch).map_err(in_generator)?;
            observer(Stage::Generate, level, scratch);
            for (position, step) in self.steps.iter().enumerate() {
                step.apply(&mut level.grid, seed, position, scratch).map_err(in_list("steps", position))?;
                observer(Stage::Step(position), level, scratch);
            }
            for (tile, name) in &self.things {
                let cells = level.grid.cells().iter().enumerate().filter(|(_, found)| *found == tile);
                level.things.extend(cells.map(|(index, _)| Thing::new(name, level.grid.cell_at(index))));
            }
            if !self.layers.is_empty() {
                level.layers = mem::take(spare);
                level.layers.resize_with(self.layers.len(), Layer::default);
            }
            for (position, (rules, layer)) in self.layers.iter().zip(&mut level.layers).enumerate() {
                rules.draw_into(&level.grid, layer, scratch).map_err(in_list("layers", position))?;
            }
            observer(Stage::Layers, level, scratch);
            Ok(())
        })
    }
}

fn in_generator(error: Error) -> Error {
    if error.kind == ErrorKind::Setting { error.within("generator") } else { error }
}

fn in_list(list: &str, position: usize) -> impl FnOnce(Error) -> Error {
    move |error| error.within(position).within(list)
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline").field("steps", &self.steps).field("layers", &self.layers).finish_non_exhaustive()
    }
}
