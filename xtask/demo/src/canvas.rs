//! Pixels, with text and smooth lines.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use anyhow::Result;
use glam::{Vec2, Vec3, vec2};
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

/// Red, green and blue, from 0 to 1.
pub type Colour = Vec3;

pub const fn rgb(hex: u32) -> Colour {
    Vec3::new((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: Colour) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    fn blend(&mut self, x: i32, y: i32, colour: Colour, opacity: f32) {
        if (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y) {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = pixel.lerp(colour, opacity.clamp(0.0, 1.0));
        }
    }

    /// A line with round ends. `opacity` is given a pixel's index and how far along the line it is, from 0 to 1.
    pub fn line(&mut self, [a, b]: [Vec2; 2], width: f32, colour: Colour, opacity: impl Fn(usize, f32) -> f32) {
        let low = (a.min(b) - width).max(Vec2::ZERO);
        let high = (a.max(b) + width + 1.0).min(vec2(self.width as f32, self.height as f32));
        for y in low.y as usize..high.y as usize {
            for x in low.x as usize..high.x as usize {
                let centre = vec2(x as f32, y as f32) + 0.5;
                let along = ((centre - a).dot(b - a) / a.distance_squared(b).max(1e-6)).clamp(0.0, 1.0);
                let cover = width / 2.0 + 0.5 - centre.distance(a.lerp(b, along));
                if cover > 0.0 {
                    self.blend(x as i32, y as i32, colour, cover.min(1.0) * opacity(y * self.width + x, along));
                }
            }
        }
    }

    /// `at` is the start of the baseline.
    pub fn text(&mut self, at: Vec2, size: f32, colour: Colour, text: &str) {
        let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in");
        let font = font.as_scaled(size);
        let mut pen = at.x;
        for character in text.chars() {
            let mut glyph = font.scaled_glyph(character);
            glyph.position = point(pen, at.y);
            pen += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                // The face is thin, so it is darkened.
                outline.draw(|x, y, cover| {
                    self.blend(corner.x as i32 + x as i32, corner.y as i32 + y as i32, colour, 1.4 * cover)
                });
            }
        }
    }

    /// Draws `other` at half its size.
    pub fn paste_halved(&mut self, other: &Self, left: usize, top: usize) {
        for y in 0..other.height / 2 {
            for x in 0..other.width / 2 {
                let first = 2 * (y * other.width + x);
                let sum: Colour =
                    [0, 1, other.width, other.width + 1].iter().map(|step| other.pixels[first + step]).sum();
                self.pixels[(top + y) * self.width + left + x] = sum / 4.0;
            }
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let bytes: Vec<u8> =
            self.pixels.iter().flat_map(|pixel| pixel.to_array().map(|v| (v * 255.0).round() as u8)).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }
}
