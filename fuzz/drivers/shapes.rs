//! Meshes, hulls and heightfields of any numbers, with characters and a crate among them.

use super::dice::Dice;
use super::records::Source;
use super::scene;
use crate::*;

fn shape(source: &mut Source) -> Result<Shape> {
    let kind = source.dice.below(3);
    if kind == 0 {
        let (grid, dice): (HeightfieldDesc, _) = (source.any(), &mut source.dice);
        let (columns, rows) = (grid.columns.clamp(1, 12), grid.rows.clamp(1, 12));
        let heights: Vec<f32> = (0..columns * rows).map(|_| if dice.one_in(4) { dice.signed() } else { 0.0 }).collect();
        let cells = if dice.one_in(2) { (columns - 1) * (rows - 1) } else { 0 };
        return Shape::heightfield(&grid, &heights, &(0..cells).map(|_| dice.below(4) as u8).collect::<Vec<_>>());
    }
    let dice = &mut source.dice;
    let stretch = if dice.one_in(4) { dice.awkward() } else { 1.0 };
    let points: Vec<Vec3> = (0..dice.below(24)).map(|_| Vec3::of(dice.vector().glam() * stretch)).collect();
    if kind == 1 {
        return Shape::hull(&points);
    }
    Shape::mesh(&points, &(0..3 * dice.below(40)).map(|_| dice.below(points.len()) as u32).collect::<Vec<_>>())
}

/// Builds one to three shapes, and plays among them.
pub fn shapes(bytes: &[u8]) {
    let (mut source, mut world) = (Source::new(Dice::new(bytes).roaming()), scene::empty());
    let origin = source.dice.origin;
    for key in 3..4 + source.dice.below(3) as u64 {
        let Ok(shape) = shape(&mut source) else { continue };
        let scale = if source.dice.one_in(3) { source.any() } else { Vec3::new(1.0, 1.0, 1.0) };
        let Ok(part) = world.create_collider(&ColliderDesc { key, scale, ..source.any() }, &shape) else { continue };
        if source.dice.one_in(4) {
            let _ = world.create_body(&BodyDesc { key, ..source.any() }, &[part]);
        }
    }
    scene::add_crate(&mut world, origin, 10, BODY_SIMULATED, [-2.0, 0.4, -2.0]).expect("the crate is valid");
    scene::add_cast(&mut world, origin).expect("the cast is valid");
    let graph = scene::add_graph(&mut world, origin).expect("the graph is small");
    scene::send_crawler(&mut world, origin, graph).expect("the crawler exists");
    scene::exercise(&mut world, &mut source);
}
