//! The options of `generate --format png`, and the drawing that they ask for.

use std::num::NonZeroU16;
use std::path::PathBuf;

use tileproof_core::{EMPTY, Level};

use crate::base::Result;
use crate::picture::{Area, Canvas, Flat, Layout, Palette, Tileset, View, contact_sheet};
use crate::recipe::Recipe;

const SCALE: usize = 16;
/// Unless a scale is asked for, a map shrinks until it has no more pixels than this.
const USUAL_PIXELS: usize = 1 << 24;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Pictures")]
pub(super) struct PictureOptions {
    /// Pixels along a cell's side [default: 16 or the tile size; 8 on a contact sheet; less for large maps]
    #[arg(long, value_name = "PIXELS")]
    scale: Option<NonZeroU16>,
    /// Maps in a row of a contact sheet
    #[arg(long, value_name = "N")]
    columns: Option<NonZeroU16>,
    /// Draw with the tiles of this PNG, in place of flat colours; ids count from 0 at its top left
    #[arg(long, value_name = "FILE", requires = "tile_size", visible_alias = "sheet")]
    tileset: Option<PathBuf>,
    /// The side of a tile in that image
    #[arg(long, value_name = "PIXELS", requires = "tileset")]
    tile_size: Option<NonZeroU16>,
    /// The border before its first row and column [default: 0]
    #[arg(long, value_name = "PIXELS", requires = "tileset")]
    margin: Option<u16>,
    /// The gap between its tiles [default: 0]
    #[arg(long, value_name = "PIXELS", requires = "tileset")]
    spacing: Option<u16>,
}

pub(super) struct Painter<'a> {
    recipe: &'a Recipe,
    scale: Option<usize>,
    columns: Option<usize>,
    tileset: Option<Tileset>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(options: &PictureOptions, recipe: &'a Recipe) -> Result<Self> {
        let [scale, columns, tile_size] =
            [options.scale, options.columns, options.tile_size].map(|given| Some(usize::from(given?.get())));
        let [margin, spacing] = [options.margin, options.spacing].map(|given| given.map_or(0, usize::from));
        let read = |(path, tile_size): (&PathBuf, _)| Tileset::read(path, Layout { tile_size, margin, spacing });
        Ok(Self { recipe, scale, columns, tileset: options.tileset.as_ref().zip(tile_size).map(read).transpose()? })
    }

    pub(super) fn map(&self, level: &Level) -> Result<Vec<u8>> {
        let (area, usual) = (Area::of(&level.grid), self.tileset.as_ref().map_or(SCALE, Tileset::tile_size));
        let view = self.scale.map_or_else(|| View::within(area, usual, USUAL_PIXELS), |scale| View { area, scale });
        contact_sheet::check_size(view.pixels())?;
        Ok(self.draw(level, view)?.png())
    }

    pub(super) fn contact_sheet(&self, maps: &[(String, Level)]) -> Result<Vec<u8>> {
        Ok(contact_sheet::draw(maps, self.columns, self.scale, |level, view| self.draw(level, view))?.png())
    }

    fn draw(&self, level: &Level, view: View) -> Result<Canvas> {
        match &self.tileset {
            Some(tileset) => tileset.draw(level, view, Palette::new(self.recipe, level).color(EMPTY)),
            None => Ok(Flat::new(self.recipe, level).draw(view)),
        }
    }
}
