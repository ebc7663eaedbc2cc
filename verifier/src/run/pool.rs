//! The threads. Seeds are handed out in order and in batches, so that after each batch the seeds
//! done are the lowest ones: that gives ordered output in bounded memory, and checkpoints.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use tileproof_core::internal::Order;

use super::progress::Progress;
use super::{Depth, Examiner};
use crate::base::interrupt::{interrupted, wait_for_interrupt};
use crate::base::{Result, Seeds, bail, output, printable, problem};
use crate::recipe::Recipe;

const MAX_JOBS: usize = 4096;
const BATCH_TIME: Duration = Duration::from_millis(500);
/// The most outputs that one thread holds back until its batch ends.
const BATCH_OUTPUTS: usize = 4096;
/// Threads claim about this much work at a time: enough to hide the claim, little enough to finish together.
const CLAIM_TIME: Duration = Duration::from_micros(500);
const MAX_CLAIM: u64 = 256;
/// A program that times out on this many seeds, and has answered none, is asked no more.
const FIRST_TIMEOUTS: u64 = 3;

pub(crate) struct Pool {
    threads: rayon_core::ThreadPool,
    shows_progress: bool,
}

/// What a run hands over between batches.
pub(crate) struct Batch<'a, 'r, S, T> {
    /// This batch's outputs, in seed order.
    pub(crate) outputs: Vec<T>,
    /// Each thread's examiner and state.
    pub(crate) workers: Vec<(&'a mut Examiner<'r>, &'a mut S)>,
}

/// The work on one seed. It is `dyn` so that the pool is not compiled again for each caller.
type Each<'a, 'r, S, T> = &'a (dyn Fn(&mut Examiner<'r>, &mut S, u64) -> Option<T> + Sync);

/// Aligned so that two threads never share a cache line.
#[repr(align(128))]
struct Lane<'r, S, T> {
    examiner: Examiner<'r>,
    state: S,
    outputs: Vec<(u64, T)>,
    claim: u64,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

impl Pool {
    /// With no number of jobs, one for each core.
    pub(crate) fn new(jobs: Option<NonZeroUsize>) -> Result<Self> {
        let jobs = jobs.map_or_else(cores, NonZeroUsize::get);
        if jobs > MAX_JOBS {
            bail!("--jobs {jobs} is past the limit of {MAX_JOBS}");
        }
        let threads = rayon_core::ThreadPoolBuilder::new().num_threads(jobs).build();
        let threads = threads.map_err(|cause| problem!("cannot start {jobs} threads: {cause}"))?;
        Ok(Self { threads, shows_progress: false })
    }

    pub(crate) fn showing_progress(self) -> Self {
        Self { shows_progress: true, ..self }
    }

    pub(crate) fn jobs(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// Calls `each` for every seed, and `after_batch` on this thread in between.
    /// Returns how many seeds were done, which is all of them unless the run was cut short.
    pub(crate) fn run<'r, T: Send>(
        &self,
        recipe: &'r Recipe,
        depth: Depth,
        seeds: &Seeds,
        each: impl Fn(&mut Examiner<'r>, u64) -> Option<T> + Sync,
        mut after_batch: impl FnMut(Batch<'_, 'r, (), T>) -> Result<()>,
    ) -> Result<u64> {
        self.run_with(
            vec![(); self.jobs()],
            recipe,
            depth,
            seeds,
            &|examiner, (), seed| each(examiner, seed),
            &mut after_batch,
        )
    }

    /// The same, on as many threads as there are `states`.
    pub(crate) fn run_with<'r, S: Send, T: Send>(
        &self,
        states: Vec<S>,
        recipe: &'r Recipe,
        depth: Depth,
        seeds: &Seeds,
        each: Each<'_, 'r, S, T>,
        after_batch: &mut dyn FnMut(Batch<'_, 'r, S, T>) -> Result<()>,
    ) -> Result<u64> {
        let lane = |(state, _)| Lane { examiner: Examiner::new(recipe, depth), state, outputs: Vec::new(), claim: 1 };
        let mut lanes: Vec<_> = states.into_iter().zip(0..seeds.len()).map(lane).collect();
        // Each of a program's processes gets one of the last seeds, to answer for what it prints as it ends.
        let is_program = recipe.runs_a_program();
        let end = seeds.len() - if is_program { lanes.len() as u64 } else { 0 };
        let progress = Progress::new(&recipe.name, seeds.len(), self.shows_progress);
        let before_deadline = recipe.game.as_ref().map(|_| AtomicU64::new(0));
        let mut queue = Queue { seeds, next: AtomicU64::new(0), end, before_deadline, progress };
        let (mut done, mut timeouts) = (0, 0);
        while done < seeds.len() && !interrupted() {
            let (deadline, is_last) = (Instant::now() + BATCH_TIME, done == end);
            let work = |(index, lane): (usize, &mut Lane<'r, S, T>)| {
                if is_last {
                    lane.examiner.close_after_next();
                    lane.work_on(end + index as u64..end + index as u64 + 1, &queue, each);
                } else {
                    lane.work_until(deadline, &queue, each);
                }
            };
            self.threads.scope(|scope| lanes.iter_mut().enumerate().for_each(|lane| scope.spawn(|_| work(lane))));
            let troubles: Vec<_> = lanes.iter_mut().map(|lane| std::mem::take(&mut lane.examiner.troubles)).collect();
            if troubles.iter().any(|troubles| troubles.was_stopped) {
                wait_for_interrupt();
            }
            // The signal may have reached the program too, and then its failures say nothing of their seeds.
            if is_program && interrupted() && troubles.iter().any(|troubles| troubles.has_failure) {
                break;
            }
            done = if is_last { seeds.len() } else { *queue.next.get_mut() };
            let mut outputs: Vec<_> = lanes.iter_mut().flat_map(|lane| lane.outputs.drain(..)).collect();
            outputs.order_by_key(|(seed, _)| *seed);
            let batch = Batch {
                outputs: outputs.into_iter().map(|(_, output)| output).collect(),
                workers: lanes.iter_mut().map(|lane| (&mut lane.examiner, &mut lane.state)).collect(),
            };
            queue.progress.between_batches(|| after_batch(batch))?;
            timeouts += troubles.iter().map(|troubles| troubles.timeouts).sum::<u64>();
            if timeouts == done && (FIRST_TIMEOUTS..seeds.len()).contains(&done) {
                let name = printable(&recipe.name);
                output::say(format_args!("{name}: the first {done} seeds all timed out, so the rest are not tried"));
                break;
            }
        }
        Ok(done)
    }
}

struct Queue<'a> {
    seeds: &'a Seeds,
    /// The place of the lowest seed that no thread has claimed, and the place at which claims stop.
    next: AtomicU64,
    end: u64,
    /// If one seed can take far longer than a batch: how many threads have yet to reach this batch's deadline.
    /// The others work on until those do, and do not sit and wait.
    before_deadline: Option<AtomicU64>,
    progress: Progress,
}

impl Queue<'_> {
    fn claim(&self, count: u64) -> Option<Range<u64>> {
        let after = |start: u64| start + count.min(self.end - start);
        let advance = |start| (start < self.end).then(|| after(start));
        self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok().map(|start| start..after(start))
    }
}

impl<'r, S, T> Lane<'r, S, T> {
    fn work_on(&mut self, places: Range<u64>, queue: &Queue<'_>, each: Each<'_, 'r, S, T>) {
        for seed in queue.seeds.at(places.clone()).flatten() {
            self.outputs.extend(each(&mut self.examiner, &mut self.state, seed).map(|output| (seed, output)));
        }
        queue.progress.advance(places.end - places.start);
    }

    fn work_until(&mut self, deadline: Instant, queue: &Queue<'_>, each: Each<'_, 'r, S, T>) {
        let Some(others) = &queue.before_deadline else { return self.work_while(|now| now < deadline, queue, each) };
        others.fetch_add(1, Ordering::Relaxed);
        self.work_while(|now| now < deadline, queue, each);
        let is_needed = |_| others.load(Ordering::Relaxed) > 0;
        if others.fetch_sub(1, Ordering::Relaxed) > 1 && self.outputs.len() < BATCH_OUTPUTS && !interrupted() {
            self.work_while(is_needed, queue, each);
        }
    }

    /// It does at least one claim.
    fn work_while(&mut self, goes_on: impl Fn(Instant) -> bool, queue: &Queue<'_>, each: Each<'_, 'r, S, T>) {
        let mut started = Instant::now();
        while let Some(places) = queue.claim(self.claim) {
            self.work_on(places, queue, each);
            let now = Instant::now();
            self.claim = if now - started < CLAIM_TIME { self.claim * 2 } else { self.claim / 2 }.clamp(1, MAX_CLAIM);
            started = now;
            if !goes_on(now) || self.outputs.len() >= BATCH_OUTPUTS || interrupted() {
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
        let (recipe, seeds) = (Recipe::load("hills", &[]).unwrap(), "5..=30000,40000..50000".parse().unwrap());
        let (mut seen, mut batches) = (Vec::new(), 0);
        let after_batch = |batch: Batch<'_, '_, (), u64>| {
            seen.extend(batch.outputs);
            batches += 1;
            Ok(())
        };
        let done = Pool::new(NonZeroUsize::new(3)).unwrap().run(
            &recipe,
            Depth::Map,
            &seeds,
            |_, seed| Some(seed),
            after_batch,
        );
        assert_eq!(done, Ok(seeds.len()));
        assert!(seen.into_iter().eq(seeds.iter()));
        assert!(batches > 1);
    }
}
