//! A small software renderer: an orthographic view with sunlight, shadows and outlines.

use crate::canvas::{Canvas, Colour};
use crate::level::{Triangle, bounds, normal};
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

const TO_SUN: Vec3 = vec3(-0.38, 0.85, -0.36);

pub struct Face {
    pub corners: Triangle,
    pub colours: [Colour; 3],
    /// A curved surface is shaded by these normals at its corners, and has no lines drawn on it.
    pub smooth: Option<[Vec3; 3]>,
}

/// Maps the world to pixels, with z the distance away in the same unit.
#[derive(Clone, Copy)]
pub struct Camera {
    transform: Affine3A,
    pub pixels_per_metre: f32,
    to_eye: Vec3,
    size: [usize; 2],
}

impl Camera {
    /// Looks from the direction `to_eye`, with all the points just in view.
    pub fn framing(points: impl IntoIterator<Item = Vec3>, to_eye: Vec3, size: [usize; 2]) -> Self {
        let to_eye = to_eye.normalize();
        let right = Vec3::Y.cross(to_eye).normalize();
        let turn = Mat3::from_cols(right, right.cross(to_eye), -to_eye).transpose();
        let (low, high) = bounds(points.into_iter().map(|point| turn * point));
        let frame = vec2(size[0] as f32, size[1] as f32);
        let pixels_per_metre = 0.95 * (frame / (high - low).xy().max(Vec2::ONE)).min_element();
        let shift = (frame / 2.0).extend(0.0) - pixels_per_metre * low.midpoint(high);
        Self {
            transform: Affine3A::from_mat3_translation(turn * pixels_per_metre, shift),
            pixels_per_metre,
            to_eye,
            size,
        }
    }

    pub fn project(&self, point: Vec3) -> Vec3 {
        self.transform.transform_point3(point)
    }
}

#[derive(Clone, Copy)]
struct Sample {
    depth: f32,
    face: u32,
}

const EMPTY: Sample = Sample { depth: f32::INFINITY, face: u32::MAX };

fn weights([a, b, c]: [Vec3; 3], pixel: Vec2) -> Vec3 {
    let [a, b, c] = [a, b, c].map(|corner| corner.xy() - pixel);
    let areas = vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    areas / areas.element_sum()
}

fn centre(x: usize, y: usize) -> Vec2 {
    vec2(x as f32, y as f32) + 0.5
}

/// Visits the index of each pixel that a triangle covers, with its depth there.
fn each_pixel(triangle: Triangle, camera: &Camera, mut visit: impl FnMut(usize, f32)) {
    let ([width, height], corners) = (camera.size, triangle.map(|corner| camera.project(corner)));
    let (low, high) = bounds(corners);
    for y in low.y as usize..(high.y.ceil() as usize).min(height) {
        for x in low.x as usize..(high.x.ceil() as usize).min(width) {
            let weights = weights(corners, centre(x, y));
            if weights.min_element() >= -1e-5 {
                visit(y * width + x, weights.dot(corners.map(|corner| corner.z).into()));
            }
        }
    }
}

/// The nearest face at each pixel. Faces seen from behind are left out, which opens up roofs and near walls.
fn rasterise(faces: &[Face], camera: &Camera) -> Vec<Sample> {
    let [width, height] = camera.size;
    let mut samples = vec![EMPTY; width * height];
    for (face, index) in faces.iter().zip(0..).filter(|(face, _)| normal(&face.corners).dot(camera.to_eye) > 0.0) {
        each_pixel(face.corners, camera, |pixel, depth| {
            if depth < samples[pixel].depth {
                samples[pixel] = Sample { depth, face: index };
            }
        });
    }
    samples
}

struct Shadows {
    camera: Camera,
    samples: Vec<Sample>,
}

impl Shadows {
    /// From 0 in full shadow to 1 in full sun.
    fn light(&self, point: Vec3, normal: Vec3) -> f32 {
        let at = self.camera.project(point + normal * 3.0 / self.camera.pixels_per_metre);
        let [width, height] = self.camera.size;
        let lit = |tap: usize| {
            let (x, y) = ((at.x as usize + tap % 3).wrapping_sub(1), (at.y as usize + tap / 3).wrapping_sub(1));
            x >= width || y >= height || self.samples[y * width + x].depth > at.z - 1.0
        };
        (0..9).filter(|&tap| lit(tap)).count() as f32 / 9.0
    }
}

/// A picture that remembers its depths, so that lines can be drawn into the scene.
pub struct View {
    pub canvas: Canvas,
    pub camera: Camera,
    samples: Vec<Sample>,
}

impl View {
    /// `lit` bounds the part of the scene that needs shadows.
    pub fn render(faces: &[Face], camera: Camera, lit: impl IntoIterator<Item = Vec3>, background: Colour) -> Self {
        let [width, height] = camera.size;
        let sun = Camera::framing(lit, TO_SUN, [width, width]);
        let shadows = Shadows { samples: rasterise(faces, &sun), camera: sun };
        let samples = rasterise(faces, &camera);
        let normals: Vec<Vec3> = faces.iter().map(|face| normal(&face.corners).normalize_or_zero()).collect();
        let to_world = camera.transform.inverse();
        let place = |x: usize, y: usize| to_world.transform_point3(centre(x, y).extend(samples[y * width + x].depth));

        let mut canvas = Canvas::new(width, height, background);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let sample = samples[y * width + x];
            let Some(face) = faces.get(sample.face as usize) else { continue };
            let (point, flat) = (place(x, y), normals[sample.face as usize]);
            let weights = weights(face.corners.map(|corner| camera.project(corner)), centre(x, y));
            let blend = |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c) * weights;
            let normal = face.smooth.map_or(flat, blend);
            let sunlight = normal.dot(TO_SUN).max(0.0) * shadows.light(point, normal);
            let skylight = 0.67 + 0.07 * normal.y - 0.08 * normal.x;
            let is_edge = |&(x, y): &(usize, usize)| {
                let other = normals.get(samples[y * width + x].face as usize);
                let off_plane = (place(x, y) - point).dot(flat).abs() * camera.pixels_per_metre;
                other.is_none_or(|other| other.dot(flat) < 0.85 || off_plane > 2.0)
            };
            let beside = [
                (x.saturating_sub(1), y),
                ((x + 1).min(width - 1), y),
                (x, y.saturating_sub(1)),
                (x, (y + 1).min(height - 1)),
            ];
            let ink = if face.smooth.is_none() && beside.iter().any(is_edge) { 0.68 } else { 1.0 };
            let light = skylight * vec3(0.96, 0.99, 1.08) + 0.32 * sunlight * vec3(1.08, 1.0, 0.82);
            canvas.pixels[y * width + x] = (blend(face.colours) * light * ink).min(Vec3::ONE);
        }
        Self { canvas, camera, samples }
    }

    /// Whether a point is more than `leeway` metres in front of the scene, as on a roof that is left out.
    pub fn floats(&self, point: Vec3, leeway: f32) -> bool {
        let (at, [width, _]) = (self.camera.project(point), self.camera.size);
        let behind = self.samples.get(at.y as usize * width + at.x as usize).map_or(f32::INFINITY, |it| it.depth);
        at.z < behind - leeway * self.camera.pixels_per_metre
    }

    /// Colours the scene where these triangles are within `leeway` metres behind it, or in front.
    pub fn tint(&mut self, triangles: impl Iterator<Item = Triangle>, colour: Colour, leeway: f32) {
        let (leeway, mut covered) = (leeway * self.camera.pixels_per_metre, vec![false; self.samples.len()]);
        for triangle in triangles {
            each_pixel(triangle, &self.camera, |pixel, depth| {
                covered[pixel] |= depth < self.samples[pixel].depth + leeway
            });
        }
        for (pixel, _) in self.canvas.pixels.iter_mut().zip(covered).filter(|(_, covered)| *covered) {
            *pixel *= colour.lerp(Vec3::ONE, 0.6) * 1.05;
        }
    }

    /// Where it is more than `leeway` metres behind the scene, it is faint.
    pub fn line(&mut self, ends: [Vec3; 2], width: f32, colour: Colour, leeway: f32) {
        let [a, b] = ends.map(|end| self.camera.project(end));
        let leeway = leeway * self.camera.pixels_per_metre + width;
        let hidden = |pixel: usize, along: f32| a.lerp(b, along).z > self.samples[pixel].depth + leeway;
        self.canvas.line([a.xy(), b.xy()], width, colour, |pixel, along| if hidden(pixel, along) { 0.08 } else { 1.0 });
    }
}
