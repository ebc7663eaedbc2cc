//! A relaxed model of the body: it can do all that the body can, and more.
#![allow(dead_code)]

use crate::Cell;
use crate::body::{State, World};

/// All that the relaxed model reaches from one state. A `false` from any query is a proof.
pub(crate) struct Reach;

impl Reach {
    /// `None` if the model cannot bound this body in this level.
    pub fn explore(_world: &World, _start: State) -> Option<Self> {
        None
    }

    pub fn may_win(&self) -> bool {
        true
    }

    pub fn may_die(&self) -> bool {
        true
    }

    /// Whether the box may overlap `cell` after some tick, the last one included.
    pub fn may_touch(&self, _cell: Cell) -> bool {
        true
    }

    /// Whether `cell`, a solid, plank or ramp, may carry the grounded body.
    pub fn may_stand_on(&self, _cell: Cell) -> bool {
        true
    }
}
