use crate::platformer::body::{Body, State, World};

/// Copies of the body that get the same inputs, and must all win. Those that have won or become equal are dropped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Copies {
    bodies: [State; 3],
    count: usize,
}

impl Copies {
    /// The body at `start`, and half a pixel to each side where it fits.
    pub fn around(world: &World, start: State) -> Self {
        let mut copies = Self { bodies: [start; 3], count: 1 };
        for x in [start.x - world.body.px / 2, start.x + world.body.px / 2] {
            if !world.is_buried(x, start.y) {
                copies.bodies[copies.count].x = x;
                copies.count += 1;
            }
        }
        copies
    }

    #[inline]
    pub fn bodies(&self) -> &[State] {
        &self.bodies[..self.count]
    }

    #[inline]
    pub fn bodies_mut(&mut self) -> &mut [State] {
        &mut self.bodies[..self.count]
    }

    /// Drops one body; the last takes its place.
    pub fn remove(&mut self, index: usize) {
        self.count -= 1;
        self.bodies[index] = self.bodies[self.count];
    }

    /// Drops the bodies that a wall has made equal to another.
    pub fn merge(&mut self) {
        for index in (1..self.count).rev() {
            if self.bodies[..index].contains(&self.bodies[index]) {
                self.remove(index);
            }
        }
    }

    /// How far along `heading` the last body is, and the first.
    #[inline]
    pub fn span(&self, heading: i64) -> (i64, i64) {
        let places = self.bodies().iter().map(|body| heading * body.x);
        places.fold((i64::MAX, i64::MIN), |(last, first), place| (last.min(place), first.max(place)))
    }

    pub fn spread(&self) -> i64 {
        let (left, right) = self.span(1);
        right - left
    }

    /// Equal for copies that stand so alike that only one lot is worth playing on from.
    pub fn key(&self, body: &Body) -> [i64; 3] {
        let is_level = self.bodies().iter().all(|other| other.y == self.bodies[0].y);
        self.bodies[0].standing_key(body, [is_level, self.spread() > body.tile / 4])
    }
}
