use super::game::Game;
use crate::Level;

/// Something that can be put in a level and played there.
pub trait Player: Send + Sync + Sized + 'static {
    /// That of its games.
    type State: Clone + Eq + Send + 'static;
    /// Its rules in one level.
    type Game<'a>: Game<State = Self::State>;

    /// Puts it in a level.
    fn enter<'a>(&'a self, level: &'a Level) -> Self::Game<'a>;

    /// How to show it.
    fn appearance(&self) -> Appearance;
}

/// What pictures and exports need to know of a character. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    /// Ticks in a second.
    pub hz: u32,
    /// The side of a cell.
    pub tile_size: f64,
    /// The width and the height of its box.
    pub size: [f64; 2],
    /// Seen from the side, where it jumps, rather than from above.
    pub side_view: bool,
}
