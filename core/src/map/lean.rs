//! For code off the hot paths. The standard sort is compiled again for each closure, and for each `collect` into a B-tree.

use std::cmp::Ordering;

/// As `collect`, for a `BTreeMap` or a `BTreeSet`.
pub trait Gather: Iterator + Sized {
    /// Inserts each item in turn.
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut all = C::default();
        all.extend(self);
        all
    }
}

impl<I: Iterator> Gather for I {}

/// As `sort_by` and `sort_by_key`, but slower, and they allocate.
pub trait Order<T> {
    /// Items that compare equal keep their order.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Items with equal keys keep their order.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (place, other) in swaps(self.len(), &|one, other| compare(&self[one], &self[other])).into_iter().enumerate()
        {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sorted: Vec<_> = (0..count).collect();
    sorted.sort_by(|&one, &other| compare(one, other));
    let mut destinations = vec![0; count];
    sorted.iter().enumerate().for_each(|(destination, &place)| destinations[place] = destination);
    for place in 0..count {
        // What was here moves to where the right item came from.
        let (source, displaced) = (sorted[place], destinations[place]);
        if displaced != place {
            (sorted[displaced], destinations[source]) = (source, displaced);
        }
    }
    sorted
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    #[test]
    fn it_gives_what_the_standard_stable_sort_does() {
        let mut words = Pcg32::new(1, 1);
        for count in 0..200 {
            let mut items: Vec<_> = (0..count).map(|index| (words.next_u32() % (count / 3 + 1), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
