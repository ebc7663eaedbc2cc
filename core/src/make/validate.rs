//! The limits that many settings share.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{EMPTY, Error, Tile};

/// A pass costs time in proportion to the cells, and a map settles within a few dozen.
const MAX_PASSES: usize = 1000;

/// Refuses the setting `$key` unless the condition holds. The message is only built then.
macro_rules! require {
    ($holds:expr, $key:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::Error::setting($key, format!($($message)+)));
        }
    };
}
pub(crate) use require;

#[inline]
pub(crate) fn in_range<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<(), Error> {
    require!(
        range.contains(&value),
        key,
        "{value} is out of range; use a value from {} to {}",
        range.start(),
        range.end()
    );
    Ok(())
}

#[inline]
pub(crate) fn chance(key: &str, value: f32) -> Result<(), Error> {
    require!(
        (0.0..=1.0).contains(&value),
        key,
        "{value} is not a chance; use a value from 0 to 1, such as 0.05 for 5%"
    );
    Ok(())
}

#[inline]
pub(crate) fn passes(key: &str, count: usize) -> Result<(), Error> {
    require!(count <= MAX_PASSES, key, "{count} passes is past the limit of {MAX_PASSES}; 1 to 5 is usual");
    Ok(())
}

#[inline]
pub(crate) fn tile(key: &str, tile: Tile) -> Result<(), Error> {
    require!(tile >= EMPTY, key, "{tile} is not a tile; use an id from 0 to {}, or -1 for empty", Tile::MAX);
    Ok(())
}

#[inline]
pub(crate) fn tiles(key: &str, list: &[Tile]) -> Result<(), Error> {
    list.iter().try_for_each(|&listed| tile(key, listed))
}
