//! What lies beyond the map's four edges.

use crate::Error;

/// What the body meets at one edge of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// Air.
    #[default]
    Open,
    /// A wall. One at a side is endlessly high; one at the top or the bottom is as wide as the map.
    Wall,
    /// The other side of the map. It is for left and right, and for both or neither.
    Wrap,
}

/// The map's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges {
    /// Before column 0.
    pub left: Edge,
    /// After the last column.
    pub right: Edge,
    /// Above row 0.
    pub top: Edge,
    /// Below the last row.
    pub bottom: Edge,
}

impl Edges {
    pub(super) fn checked(self) -> Result<Self, Error> {
        let fault = match [self.left, self.right, self.top, self.bottom].map(|edge| edge == Edge::Wrap) {
            [.., true, _] => ("top", "only left and right can wrap"),
            [.., true] => ("bottom", "only left and right can wrap"),
            [true, false, ..] => ("left", "to wrap, `right` must be \"wrap\" too"),
            [false, true, ..] => ("right", "to wrap, `left` must be \"wrap\" too"),
            _ => return Ok(self),
        };
        Err(Error::setting(fault.0, fault.1).within("edges"))
    }

    pub(crate) fn are_open(self) -> bool {
        self == Self::default()
    }

    #[inline]
    pub(crate) fn wrap(self) -> bool {
        self.left == Edge::Wrap
    }

    pub(crate) fn have_side_wall(self) -> bool {
        self.left == Edge::Wall || self.right == Edge::Wall
    }
}
