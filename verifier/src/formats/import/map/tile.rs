//! Decides what one tile is.

use super::labels::Labels;
use super::role::Role;
use super::{Collider, Footprint, Map, Numbering, TileInfo, Tileset, locate};
use crate::formats::import::{Extra, Importer, Note, is_material, is_platform, quoted};
use crate::settings::{Meaning, look_up};

/// A tile of a tileset.
pub(super) struct TileRef<'a> {
    tileset: &'a Tileset,
    /// The tileset's place in the map.
    index: usize,
    id: u32,
    pub info: Option<&'a TileInfo>,
}

/// How a tileset tells its solid tiles from the rest.
#[derive(Clone, Copy)]
pub(super) struct SolidMarking {
    by_property: bool,
    by_collider: bool,
}

impl SolidMarking {
    /// One for each of the map's tilesets.
    pub(super) fn all(map: &Map, importer: &Importer) -> Vec<Self> {
        let is_marked = |info: &TileInfo| {
            info.labels.mapped(importer).or_else(|| info.labels.obvious_by_property(importer)) == Some(Meaning::Solid)
        };
        let marking = |tileset: &Tileset| Self {
            by_property: tileset.tiles.values().any(is_marked),
            by_collider: tileset.tiles.values().any(|info| info.collider.is_some()),
        };
        map.tilesets.iter().map(marking).collect()
    }
}

impl<'a> TileRef<'a> {
    pub(super) fn of(gid: u32, map: &'a Map) -> Option<Self> {
        let (index, id) = locate(&map.tilesets, gid).filter(|_| gid != 0)?;
        let tileset = &map.tilesets[index];
        Some(Self { tileset, index, id, info: tileset.tiles.get(&id) })
    }

    /// The number that stands for it in a recipe, without its tileset's name.
    pub(super) fn plain_id(&self) -> u32 {
        self.id + if self.tileset.numbering == Numbering::Global { self.tileset.first_gid } else { 0 }
    }

    pub(super) fn is_value(&self) -> bool {
        self.tileset.numbering == Numbering::Values
    }

    /// Its number, and its name if it has one.
    pub(super) fn as_value(&self) -> String {
        let name = self.info.and_then(|info| info.labels.names.first());
        name.map_or(self.id.to_string(), |name| format!("{} {}", self.id, quoted(name)))
    }

    pub(super) fn collider(&self) -> Option<Collider> {
        self.info?.collider
    }

    pub(super) fn footprint(&self) -> Footprint {
        self.info.and_then(|info| info.footprint).unwrap_or(self.tileset.footprint)
    }

    /// Its own, and then those of its collision shapes.
    pub(super) fn labels(&self) -> impl Iterator<Item = &'a Labels> {
        self.info.into_iter().flat_map(|info| [&info.labels].into_iter().chain(&info.collider_labels))
    }

    pub(super) fn mapped_by_id(&self, importer: &Importer) -> Option<Meaning> {
        let within = Some((&*self.tileset.name, self.id));
        if !self.is_value() {
            return importer.ids.get(self.plain_id(), within);
        }
        let by_name = |name: &String| {
            let values = &importer.table.values;
            look_up(values, &format!("{}:{name}", self.tileset.name)).or_else(|| look_up(values, name))
        };
        let by_name = self.info.and_then(|info| info.labels.names.iter().find_map(by_name));
        by_name.or_else(|| importer.values.get(self.id, within))
    }

    /// What its collision shapes make of it, if `speaks` is true of any. A plain one is solid.
    fn by_colliders(&self, importer: &Importer, speaks: impl Fn(&Labels) -> bool) -> Option<Meaning> {
        let all = Some(&self.info?.collider_labels).filter(|all| all.iter().any(speaks))?;
        let meanings: Vec<_> =
            all.iter().map(|labels| labels.mapped_or_obvious_shape(importer).unwrap_or(Meaning::Solid)).collect();
        // A strip of ladder on a block does not open the block.
        let is_block = meanings.contains(&Meaning::Solid) && !meanings.contains(&Meaning::Hazard);
        if is_block { Some(Meaning::Solid) } else { Meaning::most_telling(meanings) }
    }

    pub(super) fn mapped_by_colliders(&self, importer: &Importer) -> Option<Meaning> {
        self.by_colliders(importer, |labels| labels.mapped(importer).is_some())
    }

    pub(super) fn obvious_by_colliders(&self, importer: &Importer) -> Option<Meaning> {
        self.by_colliders(importer, |labels| labels.obvious_shape(importer).is_some())
    }

    /// Tiled does not hand a tileset's class and properties down to its tiles, but a game may.
    pub(super) fn note_on_tileset(&self, meaning: Meaning, importer: &Importer) -> Option<Note> {
        let said = self.tileset.labels.mapped_or_obvious_shape(importer)?;
        let is_lost = said.counts() && Meaning::most_telling([said, meaning]) != Some(meaning);
        let topic = format!("a tileset that says `{}` of itself does not make its tiles so", said.name());
        is_lost.then(|| Note::loss(topic, quoted(&self.tileset.name)))
    }

    /// Its properties, and those of its collision shapes and its tileset, if there are any.
    pub(super) fn as_extra(&self, importer: &Importer) -> Option<Extra> {
        let all = || self.labels().chain([&self.tileset.labels]).filter(|labels| labels.has_properties());
        all().next()?;
        let text =
            format!("tile {} {}", self.tileset.first_gid + self.id, all().map(Labels::to_json).collect::<String>());
        let is_understood = !all().any(|labels| labels.has_unknown_property(importer));
        Some(Extra {
            text,
            name: (!is_understood).then(|| format!("the properties of tiles in {}", quoted(&self.tileset.name))),
        })
    }

    fn mapped(&self, importer: &Importer) -> Option<Meaning> {
        Meaning::most_telling(self.info?.labels.mapped(importer).into_iter().chain(self.mapped_by_colliders(importer)))
    }

    fn obvious(&self, importer: &Importer) -> Option<Meaning> {
        let labels = &self.info?.labels;
        let own = if self.is_value() && is_platform(labels.name()) { None } else { labels.obvious(importer) };
        // A plain collision shape does not outweigh what the tile says, so neither does one that is called `wall`.
        let by_colliders = self.obvious_by_colliders(importer).filter(|&it| it != Meaning::Solid || own.is_none());
        Meaning::most_telling(own.into_iter().chain(by_colliders))
    }

    /// `None` where nothing says. The recipe comes first, and then whichever of layer and tile is more particular.
    pub(super) fn meaning(&self, role: Role, markings: &[SolidMarking], importer: &Importer) -> Option<Meaning> {
        let is_general = |meaning: &Meaning| matches!(meaning, Meaning::None | Meaning::Solid | Meaning::ByTile);
        let (by_id, marking) = (self.mapped_by_id(importer), markings[self.index]);
        match role {
            // An IntGrid is never only drawn, so a value in the recipe outweighs its layer's name.
            Role::Guessed(_) if self.is_value() && by_id.is_some() => return by_id,
            Role::Stated(off) | Role::Guessed(off) if !off.counts() => return Some(off),
            _ if by_id.is_some() => return by_id,
            _ => {}
        }
        let (mapped, obvious) = (self.mapped(importer), self.obvious(importer));
        let by_layer = role.meaning().filter(|meaning| !is_general(meaning));
        let particular = (mapped.filter(|&meaning| meaning != Meaning::Solid))
            .or_else(|| if self.is_value() { obvious.or(by_layer) } else { by_layer })
            .or_else(|| obvious.filter(|meaning| !is_general(meaning)));
        if let Some(meaning) = particular.or(mapped) {
            return Some(meaning);
        }
        if role == Role::Stated(Meaning::Solid) {
            return Some(Meaning::Solid);
        }
        let rest = if self.is_value() { &importer.values } else { &importer.ids }.rest(Some(&self.tileset.name));
        if self.labels().any(Labels::has_custom_collision) {
            return rest;
        }
        let by_collider = self.collider().map(|_| Meaning::Solid);
        obvious.or(by_collider).or(rest).or_else(|| match role {
            Role::Guessed(Meaning::Solid) if self.is_value() => {
                let is_plain = self.info.is_some_and(|info| match &info.labels.names[..] {
                    [] => self.tileset.tiles.len() == 1,
                    names => names.iter().any(|name| is_material(name)),
                });
                is_plain.then_some(Meaning::Solid)
            }
            _ if marking.by_property => Some(Meaning::None),
            Role::Guessed(Meaning::Solid) => Some(Meaning::Solid),
            Role::Stated(Meaning::ByTile) if !self.is_value() && importer.ids.is_empty() => Some(Meaning::None),
            _ => marking.by_collider.then_some(Meaning::None),
        })
    }
}
