//! Which vector instructions run. Every level gives the same bits; only the speed differs.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;

use std::fmt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use fearless_simd::Level;

/// A set of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// One cell at a time.
    Scalar,
    /// x86, 128 bits.
    Sse2,
    /// x86-64-v2, 128 bits.
    Sse42,
    /// x86-64-v3, 256 bits.
    Avx2,
    /// x86-64-v4, 512 bits.
    Avx512,
    /// AArch64, 128 bits.
    Neon,
}

const LEVELS: [(SimdLevel, &str); 6] = [
    (SimdLevel::Scalar, "scalar"),
    (SimdLevel::Sse2, "sse2"),
    (SimdLevel::Sse42, "sse4.2"),
    (SimdLevel::Avx2, "avx2"),
    (SimdLevel::Avx512, "avx512"),
    (SimdLevel::Neon, "neon"),
];

/// A position in `LEVELS`.
static ACTIVE: LazyLock<AtomicU8> =
    LazyLock::new(|| AtomicU8::new(SimdLevel::available().last().unwrap_or(SimdLevel::Scalar) as u8));

impl SimdLevel {
    /// Its name in `TILEPROOF_SIMD` and in reports.
    pub const fn name(self) -> &'static str {
        LEVELS[self as usize].1
    }

    /// Every level, whether or not this CPU has it.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        LEVELS.iter().map(|level| level.0)
    }

    /// The levels that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|&level| match level {
            Self::Scalar => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::Avx512::detect().is_some(),
            _ => level.token().is_some(),
        })
    }

    /// The level in use: the best available one, unless [`SimdLevel::cap`] lowered it.
    #[inline]
    pub fn active() -> Self {
        LEVELS[usize::from(ACTIVE.load(Ordering::Relaxed))].0
    }

    /// Makes the whole process use the best available level that is no better than `level`, and returns it.
    /// Each call replaces the last. Across architectures, NEON ranks with SSE4.2.
    pub fn cap(level: Self) -> Self {
        let rank = |level: Self| if level == Self::Neon { Self::Sse42 as u8 } else { level as u8 };
        let best = Self::available().filter(|&found| rank(found) <= rank(level)).last().unwrap_or(Self::Scalar);
        ACTIVE.store(best as u8, Ordering::Relaxed);
        best
    }

    /// The nearest that fearless_simd has to this level on this CPU.
    #[inline]
    fn token(self) -> Option<Level> {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse2 => Level::new().as_sse2().map(Level::Sse2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse42 => Level::new().as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Some(Level::new()),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(Level::Neon),
            _ => None,
        }
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What `fearless_simd::dispatch!` takes to run at the active level. For `Scalar` that is the target's baseline.
#[inline]
pub(crate) fn level() -> Level {
    SimdLevel::active().token().unwrap_or(Level::baseline())
}

/// Runs `work` with the active level's target features, so that its loops are vectorised and its bit counts are
/// single instructions. Only inlined code gains: make the closure [`inlined!`], and what it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorize<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use fearless_simd::Simd;
        if let Some(avx512) = avx512::Avx512::active() {
            return avx512.vectorize(work);
        }
        match level() {
            Level::Avx2(avx2) => avx2.vectorize(work),
            Level::Sse4_2(sse42) => sse42.vectorize(work),
            _ => work(),
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(level(), _ => work())
}

/// A closure, passed as an argument, that is always inlined and so takes on the target features of its caller.
macro_rules! inlined {
    ($($closure:tt)+) => { #[inline(always)] $($closure)+ };
}
pub(crate) use inlined;

/// Runs `test` at each level of this CPU. Tests in other threads change level too, which they cannot tell.
#[cfg(test)]
pub(crate) fn at_every_level(mut test: impl FnMut(SimdLevel)) {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    for level in SimdLevel::available() {
        assert_eq!(SimdLevel::cap(level), level);
        assert_eq!(SimdLevel::active(), level);
        test(level);
    }
}
