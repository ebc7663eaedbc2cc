//! The one flood fill, over cells or anything else that has neighbours.

use std::collections::VecDeque;

use crate::{Cell, Side};

/// The cells on the four sides of one, clockwise from up.
pub fn neighbours(cell: Cell) -> [Cell; 4] {
    Side::ALL.map(Side::offset).map(|(dx, dy)| Cell::new(cell.x + dx, cell.y + dy))
}

/// Which of those that wait is entered next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// The fewest steps from a start.
    Nearest,
    /// The last one found.
    Newest,
}

/// Offers `enter` all that is `waiting`, and all that it gives back, until nothing is left.
/// `enter` gives nothing back for what it has seen before.
#[inline]
pub fn flood<T, I: IntoIterator<Item = T>>(
    waiting: &mut VecDeque<T>,
    next: Next,
    mut enter: impl FnMut(T) -> Option<I>,
) {
    while let Some(item) = if next == Next::Nearest { waiting.pop_front() } else { waiting.pop_back() } {
        enter(item).into_iter().flatten().for_each(|found| waiting.push_back(found));
    }
}

/// One-way links between nodes that are numbered from 0.
pub(crate) struct Links {
    /// For each node, its newest link.
    newest: Vec<u32>,
    /// Where a link leads, and the one that its node got before it.
    links: Vec<(u32, u32)>,
}

impl Links {
    pub fn new(nodes: usize) -> Self {
        Self { newest: vec![u32::MAX; nodes], links: Vec::new() }
    }

    pub fn add(&mut self, from: usize, to: usize) {
        let older = std::mem::replace(&mut self.newest[from], self.links.len() as u32);
        self.links.push((to as u32, older));
    }

    /// For each node, the fewest links to it from one of `starts`, or `u32::MAX`.
    pub fn steps_from(&self, starts: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut steps = vec![u32::MAX; self.newest.len()];
        flood(&mut starts.into_iter().map(|start| (start, 0)).collect(), Next::Nearest, |(index, count)| {
            (steps[index] == u32::MAX).then(|| {
                steps[index] = count;
                self.from(index).map(move |next| (next, count + 1))
            })
        });
        steps
    }

    /// Where its links lead, the newest first.
    #[inline]
    pub fn from(&self, node: usize) -> impl Iterator<Item = usize> {
        let link = |index: u32| self.links.get(index as usize);
        std::iter::successors(link(self.newest[node]), move |(_, older)| link(*older)).map(|&(to, _)| to as usize)
    }
}
