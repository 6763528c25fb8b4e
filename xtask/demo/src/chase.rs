//! Runs examples/chase.c, which describes the text that comes out, and draws its mesh and its chase.

use crate::canvas::{Canvas, Colour, rgb};
use crate::level::{Level, Triangle};
use crate::picture::{INK, PANEL, PAPER, capsule, draw_path, heading, legend, level_faces, whole_view};
use crate::render::View;
use crate::tour::{self, Walk, place};
use anyhow::Result;
use glam::{Vec3, vec2};
use std::collections::BTreeMap;
use std::path::Path;

const CHASERS: usize = 30;
const MOST_SECONDS: u32 = 180;
const GROUND: Colour = rgb(0x4db8d9);
const EDGE: Colour = rgb(0x16607f);
const DROP: Colour = rgb(0x2c9c55);
const JUMP: Colour = rgb(0x8a5cc9);
const RUNNER: Colour = rgb(0xf0a000);
const CHASER: Colour = rgb(0xd6383c);
/// Metres by which the mesh, whose heights are sampled, may lie under the level and still be drawn.
const LEEWAY: f32 = 0.3;

#[derive(Default)]
pub struct Chase {
    /// Each with the bits of the sides along which the mesh ends.
    triangles: Vec<(Triangle, u32)>,
    /// Each with whether it is a drop.
    links: Vec<([Vec3; 2], bool)>,
    /// By start.
    walks: BTreeMap<usize, Walk>,
    runner: usize,
    arrived: Vec<usize>,
}

impl Chase {
    pub fn run(program: &Path, level: &Level) -> Result<Self> {
        let mut chase = Self::default();
        tour::talk(program, level, (MOST_SECONDS, CHASERS), |words| {
            match words {
                ["triangle", borders, at @ ..] if at.len() == 9 => {
                    chase.triangles.push(([place(at)?, place(&at[3..])?, place(&at[6..])?], borders.parse()?));
                }
                ["link", kind, at @ ..] if at.len() == 6 => {
                    chase.links.push(([place(at)?, place(&at[3..])?], *kind == "drop"));
                }
                ["runner", start] => chase.runner = start.parse()?,
                ["arrived", start] => chase.arrived.push(start.parse()?),
                _ => tour::record(&mut chase.walks, words)?,
            }
            Ok(())
        })?;
        Ok(chase)
    }

    fn chasers(&self) -> impl Iterator<Item = &Walk> {
        self.walks.values().filter(|walk| walk.start != self.runner)
    }

    /// How many caught up, and of how many.
    pub fn score(&self) -> (usize, usize) {
        (self.chasers().filter(|walk| self.arrived.contains(&walk.start)).count(), self.chasers().count())
    }

    fn ticks(&self) -> usize {
        self.walks.get(&self.runner).map_or(0, |runner| runner.path.len())
    }

    pub fn summary(&self) -> [String; 2] {
        let ((caught_up, chasers), seconds) = (self.score(), self.ticks() as f32 / 60.0);
        [
            format!("{} triangles of mesh, and {} links", self.triangles.len(), self.links.len()),
            format!("{caught_up} of {chasers} chasers caught up in {seconds:.0} s"),
        ]
    }

    fn draw_mesh(&self, view: &mut View) {
        let (mut triangles, mut links) = (self.triangles.clone(), self.links.clone());
        triangles.retain(|(corners, _)| !view.floats(corners.iter().sum::<Vec3>() / 3.0, 3.0 * LEEWAY));
        links.retain(|(ends, _)| !ends.iter().any(|&end| view.floats(end, 3.0 * LEEWAY)));
        view.tint(triangles.iter().map(|triangle| triangle.0), GROUND, LEEWAY);
        for (corners, borders) in triangles {
            for side in 0..3 {
                let (width, colour) = if borders >> side & 1 == 1 { (2.5, EDGE) } else { (0.8, GROUND) };
                view.line([corners[side], corners[(side + 1) % 3]], width, colour, LEEWAY);
            }
        }
        for ([start, end], is_drop) in links {
            let rise = if is_drop { 0.25 * (start.y - end.y) } else { 0.4 + 0.25 * (start.y - end.y).abs() };
            let at = |share: f32| start.lerp(end, share) + 4.0 * rise * share * (1.0 - share) * Vec3::Y;
            let arc: Vec<Vec3> = (0..=10u8).map(|step| at(f32::from(step) / 10.0)).collect();
            draw_path(view, &arc, 2.0, if is_drop { DROP } else { JUMP });
        }
    }

    pub fn draw(&self, level: &Level) -> Canvas {
        let colour = |walk: &Walk| if walk.start == self.runner { RUNNER } else { CHASER };
        let shown = self.ticks() / 2;
        let mut faces = level_faces(level);
        faces.extend(self.walks.values().flat_map(|walk| capsule(walk.path[shown], colour(walk))));
        let mut view = whole_view(level, &faces);
        self.draw_mesh(&mut view);
        for walk in self.chasers().chain(self.walks.get(&self.runner)) {
            draw_path(&mut view, &walk.path, if walk.start == self.runner { 7.0 } else { 2.0 }, colour(walk));
            view.line([walk.path[0]; 2], 12.0, colour(walk), 0.5);
        }

        let mut canvas = heading(&view, &level.summary());
        let rows = [
            (GROUND, "where a character's feet can be"),
            (EDGE, "the mesh's edge"),
            (DROP, "a drop that was found"),
            (JUMP, "a jump that was found"),
            (RUNNER, "the runner's way, from a dot"),
            (CHASER, "each chaser's"),
        ];
        canvas.text(vec2(PANEL, 105.0), 22.0, INK, "The navigation mesh, and a chase");
        legend(&mut canvas, 145.0, 1, rows.into_iter());
        let moment = format!("The capsules are where they were at {:.0} s", shown as f32 / 60.0);
        for (line, top) in self.summary().iter().chain([&moment]).zip([330.0, 357.0, 384.0]) {
            canvas.text(vec2(PANEL, top), 19.0, INK.lerp(PAPER, 0.2), line);
        }
        canvas
    }
}
