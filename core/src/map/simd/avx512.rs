//! AVX-512 as the first servers had it. fearless_simd asks for Ice Lake's extensions too, which would leave the
//! Skylake and Cascade Lake machines that run much of CI at half the width.

#![expect(unsafe_code, reason = "calling a function with target features, once they are detected")]

use super::SimdLevel;

/// The proof that this CPU has x86-64-v4.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let found = SimdLevel::Avx2.token().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        found.then_some(Self(()))
    }

    /// The proof, if this is the level in use. Only a detected level is ever active.
    #[inline]
    pub(crate) fn active() -> Option<Self> {
        (SimdLevel::active() == SimdLevel::Avx512).then_some(Self(()))
    }

    #[inline(always)]
    pub(crate) fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only where `detect` found all of these features.
        unsafe { with_features(work) }
    }
}
