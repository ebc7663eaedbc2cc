use crate::Rect;

/// Something that a run does with a thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The tick that it happens in.
    pub tick: u64,
    /// The thing's name, or `goal`.
    pub thing: String,
    /// Where the thing is.
    pub rect: Rect,
    /// What is done, as in "opens the `door` at (5, 1) with a `key`".
    pub deed: String,
    /// The items in hand afterwards, and how many of each.
    pub hand: Vec<(String, u32)>,
}

/// A thing comes or goes: it is taken, it opens, or it turns solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The tick that it happens in; 0 for a wall that is open from the start.
    pub tick: u64,
    /// Its place in the level's things.
    pub thing: usize,
    /// Whether it is there afterwards.
    pub is_there: bool,
}

/// What becomes of a level's things when some inputs are played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    /// In order.
    pub events: Vec<Event>,
    /// In order.
    pub changes: Vec<Change>,
}
