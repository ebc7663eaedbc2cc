//! The `dungeon` generator's table.

use serde::Deserialize;
use tileproof_core::Error;
use tileproof_core::generate::Dungeon;

use super::{TileRef, Tiles, each, set_given};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct DungeonTable {
    /// Columns. 80 unless given.
    width: Option<usize>,
    /// Rows. 56 unless given.
    height: Option<usize>,
    /// How many rooms there are. 20 unless given.
    rooms: Option<usize>,
    /// How many locked doors there are. One for each entry of `keys` unless given.
    locks: Option<usize>,
    /// How many more corridors to dig than it takes to join the rooms, as far as there are places. 4 unless given.
    loops: Option<usize>,
    /// Walls and pillars.
    wall_tile: TileRef,
    /// The rooms.
    floor_tile: TileRef,
    /// What lies behind the walls. More wall unless given.
    rock_tile: Option<TileRef>,
    /// The corridors. Floor unless given.
    corridor_tile: Option<TileRef>,
    /// Pools in some rooms, which no route has to cross.
    pool_tile: Option<TileRef>,
    /// Lies in each room that leads nowhere and holds nothing else.
    treasure_tile: Option<TileRef>,
    /// The kinds of lock, which are used in turn.
    #[serde(default)]
    keys: Vec<KeyTable>,
    /// Lies behind the last door, and opens the gates.
    switch_tile: Option<TileRef>,
    /// Shuts the goal's room, and the shortcuts between wings.
    gate_tile: Option<TileRef>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct KeyTable {
    key: TileRef,
    /// The door that it opens.
    door: TileRef,
}

impl DungeonTable {
    pub(super) fn build(&self, tiles: &Tiles) -> Result<Dungeon, Error> {
        let given = |key, tile: &Option<TileRef>| tiles.resolve_given(key, tile.as_ref());
        let wall = tiles.resolve("wall_tile", &self.wall_tile)?;
        let mut dungeon = Dungeon::new(wall, tiles.resolve("floor_tile", &self.floor_tile)?);
        dungeon.rock_tile = given("rock_tile", &self.rock_tile)?;
        dungeon.corridor_tile = given("corridor_tile", &self.corridor_tile)?;
        dungeon.pool_tile = given("pool_tile", &self.pool_tile)?;
        dungeon.treasure_tile = given("treasure_tile", &self.treasure_tile)?;
        dungeon.keys =
            each("keys", &self.keys, |it| Ok((tiles.resolve("key", &it.key)?, tiles.resolve("door", &it.door)?)))?;
        dungeon.switch = match (given("switch_tile", &self.switch_tile)?, given("gate_tile", &self.gate_tile)?) {
            (Some(_), None) => return Err(Error::setting("switch_tile", "a switch needs a `gate_tile` to open")),
            (None, Some(_)) => return Err(Error::setting("gate_tile", "a gate needs a `switch_tile` to open it")),
            (switch, gate) => switch.zip(gate),
        };
        dungeon.locks = dungeon.keys.len();
        set_given!(dungeon, self; width, height, rooms, locks, loops);
        Ok(dungeon)
    }
}
