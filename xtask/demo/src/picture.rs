//! The picture: the level with every path, a close-up of one tick's debug rays, and their legends.

use crate::canvas::{Canvas, Colour, rgb};
use crate::level::{Level, bounds};
use crate::render::{Camera, Face, View};
use crate::tour::{Ray, Walk};
use glam::{Vec3, Vec3Swizzles, vec2, vec3};
use std::f32::consts::{PI, TAU};

pub const PAPER: Colour = rgb(0xf7f6f2);
pub const INK: Colour = rgb(0x20242c);
const LOW_GROUND: Colour = rgb(0xdfe1e0);
const HIGH_GROUND: Colour = rgb(0xf3dcb4);
const WALKERS: [u32; 10] =
    [0x2f74d0, 0xe8731a, 0x2c9c55, 0xd6383c, 0x8a5cc9, 0x14a3b0, 0xd654a6, 0x8c5a3c, 0x9a9a12, 0x44506b];
/// The tour's name for a kind of ray, its colour, and its line in the legend.
const RAYS: [(&str, u32, &str); 8] = [
    ("move", 0x20242c, "move"),
    ("ground", 0x12a150, "ground"),
    ("step-up", 0x1f6fe5, "step: up"),
    ("step-forward", 0x09b3c9, "step: forward"),
    ("step-down", 0xa040e0, "step: down"),
    ("clearance", 0xf0a000, "step: room"),
    ("tread", 0xe8334a, "step: tread"),
    ("other", 0x8a8f99, "other"),
];
pub const PANEL: f32 = 1190.0;
const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;

fn walker_colour(index: usize) -> Colour {
    rgb(WALKERS[index % WALKERS.len()])
}

pub fn level_faces(level: &Level) -> Vec<Face> {
    let (low, high) = bounds(level.triangles.iter().flatten().copied());
    let tint = |corner: Vec3| {
        let share = (corner.y - low.y) / (high.y - low.y).max(1.0) * 1.5 - 0.25;
        LOW_GROUND.lerp(HIGH_GROUND, share.clamp(0.0, 1.0))
    };
    let face = |&corners: &[Vec3; 3]| Face { corners, colours: corners.map(tint), smooth: None };
    level.triangles.iter().map(face).collect()
}

pub fn capsule(feet: Vec3, colour: Colour) -> impl Iterator<Item = Face> {
    // Rings 0 to 6 are the lower cap, and 7 to 13 the upper one.
    let corner = move |(ring, side): (u8, u8)| {
        let upper = ring / 7;
        let (rise, out) = (f32::from(ring - upper) * PI / 12.0 - PI / 2.0).sin_cos();
        let (z, x) = (-f32::from(side) * TAU / 20.0).sin_cos();
        let normal = vec3(x * out, rise, z * out);
        (feet + (RADIUS + f32::from(upper) * (HEIGHT - 2.0 * RADIUS)) * Vec3::Y + RADIUS * normal, normal)
    };
    let quads = (0..13).flat_map(|ring| (0..20).map(move |side| (ring, side)));
    let triangles =
        quads.flat_map(|(r, s)| [[(r, s), (r, s + 1), (r + 1, s + 1)], [(r, s), (r + 1, s + 1), (r + 1, s)]]);
    triangles.map(move |triangle| {
        let corners = triangle.map(corner);
        Face {
            corners: corners.map(|corner| corner.0),
            colours: [colour * 1.2; 3],
            smooth: Some(corners.map(|corner| corner.1)),
        }
    })
}

pub fn draw_path(view: &mut View, path: &[Vec3], width: f32, colour: Colour) {
    for pair in path.windows(2) {
        view.line([pair[0], pair[1]], width, colour, 0.25);
    }
}

fn draw_ray(view: &mut View, ray: &Ray, width: f32, leeway: f32) {
    let colour = rgb(RAYS.iter().find(|kind| kind.0 == ray.kind).unwrap_or(&RAYS[7]).1);
    view.line([ray.from, ray.to], width, colour, leeway);
    if ray.hit {
        view.line([ray.to; 2], 2.4 * width, colour, leeway);
    }
}

/// From whichever of a few directions shows the level largest. One who has fallen off it is out of view.
pub fn whole_view(level: &Level, faces: &[Face]) -> View {
    let points = || level.triangles.iter().flatten().flat_map(|&corner| [corner, corner + HEIGHT * Vec3::Y]);
    let cameras =
        [vec3(-0.3, 0.85, 1.0), vec3(-1.0, 0.85, 0.3)].map(|to_eye| Camera::framing(points(), to_eye, [2340, 1760]));
    let camera = cameras[usize::from(cameras[1].pixels_per_metre > 1.15 * cameras[0].pixels_per_metre)];
    View::render(faces, camera, points(), PAPER)
}

/// A page with the view under a title, and room for a panel beside it.
pub fn heading(view: &View, title: &str) -> Canvas {
    let mut canvas = Canvas::new(1600, 960, PAPER);
    canvas.paste_halved(&view.canvas, 10, 75);
    canvas.text(vec2(30.0, 52.0), 36.0, INK, "Foothold");
    canvas.text(vec2(190.0, 52.0), 20.0, INK, title);
    canvas
}

fn overview(level: &Level, walks: &[Walk]) -> View {
    let mut faces = level_faces(level);
    faces.extend(walks.iter().enumerate().flat_map(|(index, walk)| capsule(walk.end(), walker_colour(index))));
    let mut view = whole_view(level, &faces);
    let camera = view.camera;
    // Often enough to see, and never so often that they hide the path.
    let every = (800.0 / camera.pixels_per_metre).ceil() as usize;
    for (index, walk) in walks.iter().enumerate() {
        draw_path(&mut view, &walk.path, 6.0, walker_colour(index));
        view.line([walk.path[0]; 2], 20.0, walker_colour(index), 0.5);
        view.line([walk.path[0]; 2], 10.0, PAPER, 0.5);
        for ray in walk.rays.iter().filter(|ray| ray.tick % every == 0 || walk.steps.contains(&ray.tick)) {
            draw_ray(&mut view, ray, (camera.pixels_per_metre / 30.0).clamp(1.5, 3.0), 0.25);
        }
    }
    view
}

/// The walker, by index, and the tick with the most probes, preferring one that climbs a step.
fn busiest_tick(walks: &[Walk]) -> (usize, usize) {
    let ticks = walks.iter().enumerate().flat_map(|(index, walk)| {
        let ticks = walk.rays.chunk_by(|a, b| a.tick == b.tick);
        ticks.map(move |rays| ((walk.steps.contains(&rays[0].tick), rays.len()), (index, rays[0].tick)))
    });
    ticks.min_by_key(|tick| std::cmp::Reverse(tick.0)).map_or((0, 0), |tick| tick.1)
}

/// From the side, with the capsule as an outline so that the rays inside it show.
fn close_up(level: &Level, walk: &Walk, colour: Colour, tick: usize) -> View {
    let near = &walk.path[tick.saturating_sub(40)..walk.path.len().min(tick + 40)];
    let feet = walk.path[tick.saturating_sub(1)];
    let ahead = (near[near.len() - 1] - near[0]).with_y(0.0).normalize_or(Vec3::X);
    let to_eye = (ahead.cross(Vec3::Y) - 0.3 * ahead + 0.3 * Vec3::Y).normalize();
    let frame = [feet - 0.55 * ahead - 0.2 * Vec3::Y, feet + 0.9 * ahead + 0.9 * Vec3::Y];
    let camera = Camera::framing(frame, to_eye, [780, 700]);

    // Leaves out what stands between the eye and the walker.
    let mut faces = level_faces(level);
    faces.retain(|face| {
        face.corners.iter().any(|corner| (corner - feet).xz().dot(to_eye.xz()) < 0.3)
            || face.corners.iter().all(|corner| corner.y < feet.y + 0.05)
    });
    let mut view = View::render(
        &faces,
        camera,
        [-2.5, 2.5].into_iter().flat_map(|by| Vec3::AXES.map(|axis| feet + by * axis)),
        rgb(0xe9edf2),
    );
    let round = |step: u8| (f32::from(step) * PI / 24.0).sin_cos();
    let base = (0..=24).map(round).map(|(down, out)| feet + RADIUS * (out * ahead + (1.0 - down) * Vec3::Y));
    let top = |side: f32| [feet + side * RADIUS * ahead + HEIGHT * Vec3::Y];
    let outline: Vec<Vec3> = top(1.0).into_iter().chain(base).chain(top(-1.0)).collect();
    draw_path(&mut view, &outline, 4.0, colour);
    draw_path(&mut view, near, 3.0, colour.lerp(PAPER, 0.35));
    for ray in walk.rays.iter().filter(|ray| ray.tick == tick) {
        draw_ray(&mut view, ray, 6.0, 10.0);
    }
    view
}

pub fn legend<'a>(canvas: &mut Canvas, top: f32, columns: usize, rows: impl Iterator<Item = (Colour, &'a str)>) {
    for (index, (colour, text)) in rows.enumerate() {
        let at = vec2(PANEL + 195.0 * (index % columns) as f32, top + 27.0 * (index / columns) as f32);
        canvas.line([at + vec2(3.0, -6.0), at + vec2(25.0, -6.0)], 5.0, colour, |_, _| 1.0);
        canvas.text(at + vec2(38.0, 0.0), 19.0, INK, text);
    }
}

pub fn draw(level: &Level, walks: &[Walk]) -> Canvas {
    let mut canvas = heading(&overview(level, walks), &level.tour_summary());

    let (walker, tick) = busiest_tick(walks);
    canvas.text(vec2(PANEL, 105.0), 22.0, INK, &format!("Debug rays of one tick: {}", walks[walker].name));
    canvas.paste_halved(&close_up(level, &walks[walker], walker_colour(walker), tick).canvas, PANEL as usize, 120);
    legend(&mut canvas, 500.0, 2, RAYS.iter().map(|kind| (rgb(kind.1), kind.2)));
    canvas.text(vec2(PANEL, 610.0), 17.0, INK.lerp(PAPER, 0.3), "A dot marks a hit. A sweep is drawn from the feet.");

    canvas.text(vec2(PANEL, 670.0), 22.0, INK, "Paths, from ring to capsule");
    let names = walks.iter().enumerate().map(|(index, walk)| (walker_colour(index), walk.name.as_str()));
    legend(&mut canvas, 705.0, 2, names);
    canvas
}
