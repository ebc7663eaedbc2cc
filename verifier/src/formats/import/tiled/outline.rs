//! The geometry of Tiled's objects and of the collision shapes on its tiles.

use tileproof_core::Shape;

use super::document::{Object, Point};
use crate::formats::import::map::Collider;

/// How far a drawn corner may lie from a shape's, as a share of the tile.
const TOLERANCE: f64 = 0.13;

impl Object {
    pub(super) fn size(&self) -> [f64; 2] {
        [self.width, self.height].map(Option::unwrap_or_default)
    }

    /// Those of its points, or else of a box that starts at `start` from its position, before it is turned.
    pub(super) fn corners(&self, start: [f64; 2], [width, height]: [f64; 2]) -> Vec<[f64; 2]> {
        let corner = |[x, y]: [f64; 2]| Point { x: start[0] + x * width, y: start[1] + y * height };
        let of_box = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner);
        let drawn = self.polygon.as_deref().or(self.polyline.as_deref()).filter(|points| !points.is_empty());
        let (sin, cos) = rounded_sin_cos(self.rotation.unwrap_or(0.0));
        let placed = |&Point { x, y }: &Point| [self.x + x * cos - y * sin, self.y + x * sin + y * cos];
        drawn.unwrap_or(&of_box).iter().map(placed).collect()
    }

    pub(super) fn quarter_turns(&self) -> u8 {
        (self.rotation.unwrap_or(0.0) / 90.0).round().rem_euclid(4.0) as u8
    }

    pub(super) fn odd_outline(&self) -> Option<&'static str> {
        let is_tilted = self.rotation.is_some_and(|degrees| degrees % 90.0 != 0.0);
        let kinds = [
            (self.polygon.is_some(), "polygon"),
            (self.polyline.is_some(), "polyline"),
            (self.ellipse || self.capsule, "round"),
            (self.text.is_some(), "text"),
            (is_tilted, "tilted"),
        ];
        kinds.into_iter().find(|kind| kind.0).map(|kind| kind.1)
    }
}

/// Sine and cosine, rounded so that right angles are exact and platforms' last bits cannot move a cell.
fn rounded_sin_cos(degrees: f64) -> (f64, f64) {
    const STEPS: f64 = 1e6;
    let (sin, cos) = degrees.to_radians().sin_cos();
    ((sin * STEPS).round() / STEPS, (cos * STEPS).round() / STEPS)
}

pub(super) fn anchor(alignment: &str) -> [f64; 2] {
    let alignment = if matches!(alignment, "" | "unspecified") { "bottomleft" } else { alignment };
    [["left", "right"], ["top", "bottom"]].map(|[low, high]| match () {
        () if alignment.contains(low) => 0.0,
        () if alignment.contains(high) => 1.0,
        () => 0.5,
    })
}

/// Recognises a full block and the ramps among the shapes drawn on a tile of `size` pixels.
pub(super) fn collider(drawn: &[Object], size: [f64; 2]) -> Option<Collider> {
    let only = match drawn {
        [] => return None,
        [only] if matches!(only.odd_outline(), None | Some("polygon")) => only,
        _ => return Some(Collider::Irregular),
    };
    let corners: Vec<_> = only.corners([0.0; 2], only.size()).iter().map(|[x, y]| [x / size[0], y / size[1]]).collect();
    let is_near = |a: &[f64; 2], b: &[f64; 2]| (a[0] - b[0]).abs() <= TOLERANCE && (a[1] - b[1]).abs() <= TOLERANCE;
    let covers = |some: &[[f64; 2]], others: &[[f64; 2]]| others.iter().all(|a| some.iter().any(|b| is_near(a, b)));
    let fits = |shape: &Shape| {
        let Some((left, right)) = shape.ramp_heights().or((*shape == Shape::Solid).then_some((2, 2))) else {
            return false;
        };
        let top = |half_tiles: u8| 1.0 - f64::from(half_tiles) / 2.0;
        let ideal = [[0.0, 1.0], [1.0, 1.0], [0.0, top(left)], [1.0, top(right)]];
        covers(&corners, &ideal) && covers(&ideal, &corners)
    };
    Some(Shape::all().find(fits).map_or(Collider::Irregular, Collider::Like))
}
