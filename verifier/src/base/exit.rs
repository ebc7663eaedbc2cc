//! Exit codes. Scripts rely on them.

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Passed = 0,
    /// A check failed or was undecided.
    Failed = 1,
    /// Bad usage or input.
    BadInput = 2,
    /// Over a time budget, or slower than the baseline.
    TooSlow = 3,
    /// Nothing checked, shards missing, interrupted, a build unavailable, or the results could not be written.
    Incomplete = 4,
}

impl Exit {
    pub(crate) fn of(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}
