//! Pixels to paint on. Shapes have hard edges, so that most pictures fit a palette and stay small.

use std::ops::Range;

use crate::base::image::MAX_PIXELS;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

pub(crate) type Rgb = [u8; 3];

pub(super) const PAPER: Rgb = [255, 255, 255];
pub(super) const INK: Rgb = [24, 26, 32];
pub(super) const LINE_HEIGHT: usize = RasterHeight::Size20.val();
pub(super) const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size20);

#[derive(PartialEq, Eq)]
pub(crate) struct Canvas {
    pub(super) width: usize,
    pub(super) height: usize,
    pixels: Vec<Rgb>,
}

/// In one piece, where a derived one would hash a pixel at a time.
impl std::hash::Hash for Canvas {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write(self.pixels.as_flattened());
    }
}

/// `over` laid on `under`, with an opacity out of 255.
pub(super) fn mix(under: Rgb, over: Rgb, opacity: u8) -> Rgb {
    let (keep, take) = (u32::from(!opacity), u32::from(opacity));
    std::array::from_fn(|i| ((u32::from(under[i]) * keep + u32::from(over[i]) * take + 127) / 255) as u8)
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize, color: Rgb) -> Self {
        Self { width, height, pixels: [color].repeat(width * height) }
    }

    /// The pixels of row `y` in these columns, as far as they are on the canvas.
    fn span(&mut self, y: usize, columns: Range<usize>) -> &mut [Rgb] {
        let row = self.pixels.get_mut(y * self.width..(y + 1) * self.width).unwrap_or_default();
        let end = columns.end.min(row.len());
        &mut row[columns.start.min(end)..end]
    }

    pub(super) fn get(&self, [x, y]: [usize; 2]) -> Option<Rgb> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    pub(super) fn fill(&mut self, [left, top]: [usize; 2], [width, height]: [usize; 2], color: Rgb) {
        (top..top + height).for_each(|y| self.span(y, left..left + width).fill(color));
    }

    /// Lets `change` alter each pixel of a box, given its place in that box.
    pub(super) fn shade(
        &mut self,
        [left, top]: [usize; 2],
        [width, height]: [usize; 2],
        mut change: impl FnMut(usize, usize, &mut Rgb),
    ) {
        for y in 0..height {
            self.span(top + y, left..left + width).iter_mut().enumerate().for_each(|(x, pixel)| change(x, y, pixel));
        }
    }

    /// Paints a cell by where each pixel's middle lies in it, from 0 to 1 rightwards and downwards.
    pub(super) fn paint_cell(&mut self, corner: [usize; 2], scale: usize, color_at: impl Fn(f32, f32) -> Option<Rgb>) {
        let share = |pixel: usize| (pixel as f32 + 0.5) / scale as f32;
        self.shade(corner, [scale; 2], |x, y, pixel| *pixel = color_at(share(x), share(y)).unwrap_or(*pixel));
    }

    /// A line with round ends, or a disc if both ends are one point.
    pub(super) fn stroke(&mut self, from: [f32; 2], to: [f32; 2], radius: f32, color: Rgb) {
        let corner = [0, 1].map(|axis| (from[axis].min(to[axis]) - radius) as usize);
        let size = [0, 1].map(|axis| ((from[axis].max(to[axis]) + radius + 1.0) as usize).min(MAX_PIXELS));
        let size = [size[0].saturating_sub(corner[0]), size[1].min(self.height).saturating_sub(corner[1])];
        let (run, rise) = (to[0] - from[0], to[1] - from[1]);
        let length_squared = (run * run + rise * rise).max(f32::EPSILON);
        self.shade(corner, size, |x, y, pixel| {
            let (x, y) = ((corner[0] + x) as f32 + 0.5 - from[0], (corner[1] + y) as f32 + 0.5 - from[1]);
            let along = ((x * run + y * rise) / length_squared).clamp(0.0, 1.0);
            if (x - along * run).powi(2) + (y - along * rise).powi(2) <= radius * radius {
                *pixel = color;
            }
        });
    }

    /// A border that lies inside the box.
    pub(super) fn frame(&mut self, corner: [usize; 2], size: [usize; 2], thickness: usize, color: Rgb) {
        self.shade(corner, size, |x, y, pixel| {
            if x.min(y).min(size[0] - 1 - x).min(size[1] - 1 - y) < thickness {
                *pixel = color;
            }
        });
    }

    /// One line of text. A letter that the font lacks is a question mark.
    pub(super) fn write(&mut self, [left, top]: [usize; 2], text: &str, color: Rgb) {
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size20);
        for (index, letter) in text.chars().filter_map(|letter| raster(letter).or_else(|| raster('?'))).enumerate() {
            self.shade([left + index * LETTER_WIDTH, top], [letter.width(), letter.height()], |x, y, pixel| {
                *pixel = mix(*pixel, color, letter.raster()[y][x]);
            });
        }
    }

    pub(super) fn paste(&mut self, [left, top]: [usize; 2], picture: &Self) {
        for (y, row) in picture.pixels.chunks_exact(picture.width).enumerate() {
            let span = self.span(top + y, left..left + row.len());
            span.copy_from_slice(&row[..span.len()]);
        }
    }

    /// The box must lie on the canvas.
    pub(super) fn part(&self, [left, top]: [usize; 2], [width, height]: [usize; 2]) -> Self {
        let rows = self.pixels.chunks_exact(self.width).skip(top).take(height);
        Self { width, height, pixels: rows.map(|row| &row[left..left + width]).collect::<Vec<_>>().concat() }
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        let indexed = self.indexed();
        encoder.set_color(if indexed.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgb });
        if let Some((palette, _)) = &indexed {
            encoder.set_palette(palette.as_flattened());
        }
        // A page has dozens of pictures, and flat colours gain little from more effort.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        let data = indexed.as_ref().map_or(self.pixels.as_flattened(), |(_, indices)| indices);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(data));
        written.expect("a canvas has pixels, and memory takes any write");
        file
    }

    /// Its colours and each pixel's place among them, if there are at most 256.
    fn indexed(&self) -> Option<(Vec<Rgb>, Vec<u8>)> {
        let (mut palette, mut indices) = (Vec::new(), Vec::with_capacity(self.pixels.len()));
        let mut above: &[Rgb] = &[];
        for row in self.pixels.chunks_exact(self.width) {
            if std::mem::replace(&mut above, row).as_flattened() == row.as_flattened() {
                indices.extend_from_within(indices.len() - self.width..);
                continue;
            }
            for run in row.chunk_by(|a, b| a == b) {
                let index = palette.iter().position(|known| *known == run[0]).unwrap_or_else(|| {
                    palette.push(run[0]);
                    palette.len() - 1
                });
                indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
            }
        }
        Some((palette, indices))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Canvas {
        pub(crate) fn of_png(file: &[u8]) -> Self {
            let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
            decoder.set_transformations(png::Transformations::EXPAND);
            let mut reader = decoder.read_info().unwrap();
            let mut canvas = Self::new(reader.info().width as usize, reader.info().height as usize, PAPER);
            reader.next_frame(canvas.pixels.as_flattened_mut()).unwrap();
            canvas
        }
    }

    #[test]
    fn painting_past_any_edge_is_cut_off() {
        let mut canvas = Canvas::new(4, 4, PAPER);
        canvas.stroke([-50.0, -50.0], [-9.0, -9.0], 2.0, INK);
        canvas.stroke([9.0, 1.0], [1e9, 1e9], 2.0, INK);
        canvas.write([4, 0], "out", INK);
        canvas.paste([3, 3], &Canvas::new(5, 5, INK));
        assert_eq!(canvas.pixels, [vec![PAPER; 15], vec![INK]].concat());
    }

    #[test]
    fn a_png_holds_the_same_pixels_with_few_colours_and_with_many() {
        for colors in [3, 256, 257] {
            let mut canvas = Canvas::new(300, 4, PAPER);
            canvas.shade([0, 0], [300, 4], |x, y, pixel| {
                let [low, high, ..] = ((x + y / 2) % colors).to_le_bytes();
                *pixel = [low, high, 7];
            });
            assert!(Canvas::of_png(&canvas.png()) == canvas, "{colors} colours");
        }
    }
}
