//! The threads. Seeds are handed out in order and in batches, so that after each batch the seeds
//! done are the lowest ones: that gives ordered output in bounded memory, and checkpoints.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::interrupt::interrupted;
use super::progress::Progress;
use crate::base::{Result, Seeds, bail, problem};

const MAX_JOBS: usize = 4096;
const BATCH_TIME: Duration = Duration::from_millis(500);
/// The most outputs that one thread holds back until its batch ends.
const BATCH_OUTPUTS: usize = 4096;
/// Threads claim about this much work at a time: enough to hide the claim, little enough to finish together.
const CLAIM_TIME: Duration = Duration::from_micros(500);
const MAX_CLAIM: u64 = 256;

pub(crate) struct Pool {
    threads: rayon::ThreadPool,
    shows_progress: bool,
}

/// What a run hands over between batches.
pub(crate) struct Batch<'a, W, T> {
    /// This batch's outputs, in seed order.
    pub(crate) outputs: Vec<T>,
    pub(crate) workers: Vec<&'a mut W>,
}

/// Aligned so that two threads never share a cache line.
#[repr(align(128))]
struct Lane<W, T> {
    worker: W,
    outputs: Vec<(u64, T)>,
    claim: u64,
}

impl Pool {
    /// With no number of jobs, one for each core.
    pub(crate) fn new(jobs: Option<NonZeroUsize>) -> Result<Self> {
        let jobs = jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        if jobs > MAX_JOBS {
            bail!("--jobs {jobs} is past the limit of {MAX_JOBS}");
        }
        let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let threads = threads.map_err(|cause| problem!("cannot start {jobs} threads: {cause}"))?;
        Ok(Self { threads, shows_progress: false })
    }

    pub(crate) fn showing_progress(self) -> Self {
        Self { shows_progress: true, ..self }
    }

    pub(crate) fn jobs(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// Calls `each` for every seed, with one worker a thread, and `after_batch` on this thread in between.
    /// Returns how many seeds were done, which is all of them unless the run was interrupted.
    pub(crate) fn run<W: Send, T: Send>(
        &self,
        label: &str,
        seeds: &Seeds,
        mut new_worker: impl FnMut() -> W,
        each: impl Fn(&mut W, u64) -> Option<T> + Sync,
        mut after_batch: impl FnMut(Batch<'_, W, T>) -> Result<()>,
    ) -> Result<u64> {
        let lane_count = seeds.len().min(self.jobs() as u64);
        let mut lanes: Vec<_> =
            (0..lane_count).map(|_| Lane { worker: new_worker(), outputs: Vec::new(), claim: 1 }).collect();
        let progress = Progress::new(label, seeds.len(), self.shows_progress);
        let mut queue = Queue { seeds, next: AtomicU64::new(0), progress };
        while *queue.next.get_mut() < seeds.len() && !interrupted() {
            let deadline = Instant::now() + BATCH_TIME;
            let work = |lane: &mut Lane<W, T>| lane.work_until(deadline, &queue, &each);
            self.threads.install(|| lanes.par_iter_mut().with_max_len(1).for_each(work));
            let mut outputs: Vec<_> = lanes.iter_mut().flat_map(|lane| lane.outputs.drain(..)).collect();
            outputs.sort_by_key(|(seed, _)| *seed);
            let batch = Batch {
                outputs: outputs.into_iter().map(|(_, output)| output).collect(),
                workers: lanes.iter_mut().map(|lane| &mut lane.worker).collect(),
            };
            queue.progress.between_batches(|| after_batch(batch))?;
        }
        Ok(queue.next.into_inner())
    }
}

struct Queue<'a> {
    seeds: &'a Seeds,
    /// The place of the lowest seed that no thread has claimed.
    next: AtomicU64,
    progress: Progress,
}

impl Queue<'_> {
    fn claim(&self, count: u64) -> Option<Range<u64>> {
        let after = |start: u64| start + count.min(self.seeds.len() - start);
        let advance = |start| (start < self.seeds.len()).then(|| after(start));
        self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok().map(|start| start..after(start))
    }
}

impl<W, T> Lane<W, T> {
    fn work_until(&mut self, deadline: Instant, queue: &Queue<'_>, each: impl Fn(&mut W, u64) -> Option<T>) {
        let mut started = Instant::now();
        while let Some(places) = queue.claim(self.claim) {
            for seed in queue.seeds.at(places.clone()).flatten() {
                self.outputs.extend(each(&mut self.worker, seed).map(|output| (seed, output)));
            }
            queue.progress.advance(places.end - places.start);
            let now = Instant::now();
            self.claim = if now - started < CLAIM_TIME { self.claim * 2 } else { self.claim / 2 }.clamp(1, MAX_CLAIM);
            started = now;
            if now >= deadline || self.outputs.len() >= BATCH_OUTPUTS || interrupted() {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_batch_ends_on_the_lowest_seeds_in_order() {
        let seeds: Seeds = "5..=30000,40000..50000".parse().unwrap();
        let (mut seen, mut batches) = (Vec::new(), 0);
        let after_batch = |batch: Batch<'_, (), u64>| {
            seen.extend(batch.outputs);
            batches += 1;
            Ok(())
        };
        let done = Pool::new(NonZeroUsize::new(3)).unwrap().run("", &seeds, || (), |(), seed| Some(seed), after_batch);
        assert_eq!(done, Ok(seeds.len()));
        assert!(seen.into_iter().eq(seeds.iter()));
        assert!(batches > 1);
    }
}
