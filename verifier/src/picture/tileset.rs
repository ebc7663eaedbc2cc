//! A level drawn with a user's own tiles, cut from one PNG.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use tileproof_core::{EMPTY, Level, Tile};

use super::canvas::mix;
use super::{Canvas, MAX_PIXELS, Rgb, View};
use crate::base::{Problem, Result, input};

type Rgba = [u8; 4];

/// Where square tiles lie in their image, in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) tile_size: usize,
    /// Before the first row and the first column.
    pub(crate) margin: usize,
    /// Between two tiles.
    pub(crate) spacing: usize,
}

/// Ids count from 0 at the top left, row by row.
pub(crate) struct Tileset {
    path: PathBuf,
    layout: Layout,
    size: [usize; 2],
    pixels: Vec<Rgba>,
}

impl Tileset {
    pub(crate) fn read(path: &Path, layout: Layout) -> Result<Self> {
        let (size, pixels) = decode(&input::read_bytes(path)?).map_err(|cause| Problem::in_file(path, cause))?;
        Ok(Self { path: path.to_owned(), layout, size, pixels })
    }

    pub(crate) fn tile_size(&self) -> usize {
        self.layout.tile_size
    }

    /// The level's layers, or else its grid, as the game would draw them.
    pub(crate) fn draw(&self, level: &Level, view: View, background: Rgb) -> Result<Canvas> {
        let (mut canvas, mut scaled) = (view.canvas(background), HashMap::new());
        let layers = level.layers.iter().map(|layer| &layer.cells);
        for plane in layers.chain(level.layers.is_empty().then_some(&level.grid)) {
            for (cell, corner) in view.cells() {
                let tile = match scaled.entry(plane.get(cell.x, cell.y)) {
                    entry if *entry.key() == EMPTY => continue,
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let tile = self.scaled(*new.key(), view.scale)?;
                        new.insert(tile)
                    }
                };
                canvas.shade(corner, [view.scale; 2], |x, y, pixel| {
                    let [color @ .., opacity] = tile[y * view.scale + x];
                    *pixel = mix(*pixel, color, opacity);
                });
            }
        }
        Ok(canvas)
    }

    /// Each pixel is the mean of those that it covers, weighted by their opacity.
    fn scaled(&self, id: Tile, scale: usize) -> Result<Vec<Rgba>> {
        let Layout { tile_size, margin, spacing } = self.layout;
        let [columns, rows] = self.size.map(|pixels| (pixels + spacing).saturating_sub(margin) / (tile_size + spacing));
        let Some(index) = usize::try_from(id).ok().filter(|&index| index < columns * rows) else {
            let cause = format!(
                "the map uses tile {id}, but this image holds {columns} x {rows} tiles of {tile_size} px; \
                 check --tile-size, --margin and --spacing"
            );
            return Err(Problem::in_file(&self.path, cause));
        };
        let covered = |tile: usize, pixel: usize| {
            let (start, first) = (margin + tile * (tile_size + spacing), pixel * tile_size / scale);
            start + first..start + ((pixel + 1) * tile_size / scale).max(first + 1)
        };
        let mean = |pixel: usize| {
            let (across, down) = (covered(index % columns, pixel % scale), covered(index / columns, pixel / scale));
            let (count, mut sums, mut opacity) = ((across.len() * down.len()) as u64, [0; 3], 0);
            for source in down.flat_map(|y| &self.pixels[y * self.size[0]..][across.clone()]) {
                opacity += u64::from(source[3]);
                (0..3).for_each(|channel| sums[channel] += u64::from(source[channel]) * u64::from(source[3]));
            }
            let [red, green, blue] = sums.map(|sum| (sum / opacity.max(1)) as u8);
            [red, green, blue, (opacity / count) as u8]
        };
        Ok((0..scale * scale).map(mean).collect())
    }
}

fn decode(file: &[u8]) -> Result<([usize; 2], Vec<Rgba>), String> {
    let unreadable = |cause| format!("cannot be read as a PNG: {cause}");
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let [width, height] = [reader.info().width, reader.info().height].map(|pixels| pixels as usize);
    let length = reader.output_buffer_size().filter(|_| width.saturating_mul(height) <= MAX_PIXELS);
    let mut bytes = vec![0; length.ok_or("it unpacks to more than the limit of 256 MiB")?];
    let pixels = match reader.next_frame(&mut bytes).map_err(unreadable)?.color_type {
        png::ColorType::GrayscaleAlpha => {
            bytes.as_chunks().0.iter().map(|&[grey, opacity]| [grey, grey, grey, opacity]).collect()
        }
        _ => bytes.as_chunks().0.to_vec(),
    };
    Ok(([width, height], pixels))
}
