//! Generators that run in this process.

use tileproof_core::{Compat, Level, Pipeline, Scratch, Seed};

use super::{BAD_LEVEL, Made, Observer, SeedError, Source, Worker};
use crate::base::{kind_name, printable};
use crate::settings::Finishing;

pub(crate) struct PipelineSource {
    pub(crate) pipeline: Pipeline,
    pub(crate) compat: Compat,
    pub(crate) finishing: Finishing,
}

impl Source for PipelineSource {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }

    fn last_seed(&self) -> u64 {
        u32::MAX.into()
    }

    fn pipeline(&self) -> Option<&Pipeline> {
        Some(&self.pipeline)
    }
}

impl Worker for &PipelineSource {
    fn level(&mut self, seed: u64, level: &mut Level, scratch: &mut Scratch, observer: Observer<'_>) -> Made {
        let seed = u32::try_from(seed).map_err(|_| SeedError::new("bad_seed", "seeds end at 2^32 - 1"))?;
        let made = self.pipeline.generate_observed(Seed::new(seed, self.compat), level, scratch, observer);
        made.map_err(|error| SeedError { at: error.at, ..SeedError::new(kind_name(&error), error.to_string()) })?;
        self.finishing.finish(level).map_err(|cause| SeedError::new(BAD_LEVEL, printable(&cause)))?;
        Ok(Default::default())
    }
}
