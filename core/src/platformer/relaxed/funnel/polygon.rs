//! Convex sets of places and sideways speeds. Unlike two ranges, they know that a turn takes room.

use crate::platformer::span::Span;

/// An x and a vx.
pub(super) type Point = [i64; 2];
pub(super) const X: usize = 0;
pub(super) const VX: usize = 1;

/// Its corners in order, from the least. It may be empty, a point or a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Polygon(Vec<Point>);

/// Positive if `point` is on the inner side of an edge.
fn side(from: Point, to: Point, point: Point) -> i128 {
    let [edge, way] = [to, point].map(|end| [i128::from(end[X] - from[X]), i128::from(end[VX] - from[VX])]);
    edge[X] * way[VX] - edge[VX] * way[X]
}

impl Polygon {
    /// The least one that holds all `points`, which it takes.
    pub fn around(points: &mut Vec<Point>) -> Self {
        points.sort_unstable();
        points.dedup();
        let mut corners = Vec::with_capacity(points.len() + 1);
        let mut add = |point: Point, kept: usize| {
            while let [.., from, to] = corners[kept..]
                && side(from, to, point) <= 0
            {
                corners.pop();
            }
            corners.push(point);
            corners.len() - 1
        };
        let last = points.iter().fold(0, |_, &point| add(point, 0));
        points.iter().rev().skip(1).for_each(|&point| _ = add(point, last));
        if points.len() > 1 {
            corners.pop();
        }
        points.clear();
        Self(corners)
    }

    pub fn spanning(x: Span, vx: Span) -> Self {
        Self::around(&mut vec![[x.min, vx.min], [x.min, vx.max], [x.max, vx.min], [x.max, vx.max]])
    }

    pub fn corners(&self) -> &[Point] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().copied().zip(self.0.iter().copied().skip(1).chain(self.0.first().copied()))
    }

    pub fn extent(&self, axis: usize) -> Option<Span> {
        self.0.iter().map(|corner| Span::at(corner[axis])).reduce(Span::hull)
    }

    pub fn holds(&self, point: Point) -> bool {
        let is_within = |axis| self.extent(axis).is_some_and(|extent| extent.holds(Span::at(point[axis])));
        self.edges().all(|(from, to)| side(from, to, point) >= 0) && is_within(X) && is_within(VX)
    }

    /// Visits points that enclose the part within `span` on one axis. A new corner is rounded both ways.
    pub fn each_within(&self, axis: usize, span: Span, mut visit: impl FnMut(Point)) {
        let other = 1 - axis;
        for (from, to) in self.edges() {
            if span.holds(Span::at(from[axis])) {
                visit(from);
            }
            let (low, high) = if from[axis] < to[axis] { (from, to) } else { (to, from) };
            for cut in [span.min, span.max].into_iter().filter(|&cut| low[axis] < cut && cut < high[axis]) {
                let rise = i128::from(high[other] - low[other]) * i128::from(cut - low[axis]);
                let run = i128::from(high[axis] - low[axis]);
                let (mut point, whole) = ([cut; 2], rise.div_euclid(run));
                point[other] = low[other] + whole as i64;
                visit(point);
                if whole * run != rise {
                    point[other] += 1;
                    visit(point);
                }
            }
        }
    }
}
