//! The digest of a set of seeds. Locks store it, so the encoding never changes.

use std::fmt;

use serde::{Deserialize, Serialize};
use tileproof_core::Digest;

use crate::source::SeedError;

/// The sum mod 2^256 of one hash for each seed, as 64-bit limbs, lowest first. A sum has no order,
/// so it is the same however the seeds are split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RunDigest(pub(crate) [u64; 4]);

impl RunDigest {
    /// BLAKE3 of the seed as 8 little-endian bytes, then the level's digest or the name of the error's kind.
    pub(crate) fn of_seed(seed: u64, level: &Result<Digest, SeedError>) -> Self {
        let outcome = level.as_ref().map_or_else(|error| error.kind.as_bytes(), |digest| &digest.0);
        let hash = blake3::Hasher::new().update(&seed.to_le_bytes()).update(outcome).finalize();
        let (limbs, _) = hash.as_bytes().as_chunks();
        Self(std::array::from_fn(|index| u64::from_le_bytes(limbs[index])))
    }

    pub(crate) fn merge(&mut self, other: Self) {
        let mut carry = false;
        for (limb, term) in self.0.iter_mut().zip(other.0) {
            (*limb, carry) = limb.carrying_add(term, carry);
        }
    }
}

/// The 32 little-endian bytes in hex, so that one seed's digest reads as its hash does.
impl fmt::Display for RunDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|limb| write!(f, "{:016x}", limb.swap_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_seed_is_its_hash() {
        let of = |outcome: &[u8]| blake3::hash(&[&[7, 0, 0, 0, 0, 0, 0, 0], outcome].concat()).to_string();
        assert_eq!(RunDigest::of_seed(7, &Ok(Digest([9; 32]))).to_string(), of(&[9; 32]));
        assert_eq!(RunDigest::of_seed(7, &Err(SeedError::new("crash", "how"))).to_string(), of(b"crash"));
    }

    #[test]
    fn a_carry_runs_through_every_limb_and_off_the_end() {
        let mut sum = RunDigest([u64::MAX; 4]);
        sum.merge(RunDigest([3, 0, 0, 0]));
        assert_eq!(sum, RunDigest([2, 0, 0, 0]));
    }
}
