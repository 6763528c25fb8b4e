//! The scene that rollback and recording are measured in.

use foothold::*;

const CHARACTERS: u32 = 1000;
pub const DT: f32 = 1.0 / 60.0;

/// Rolling ground of 1 m cells with crates on it, and characters 2.5 m apart.
pub fn scene(meeting: bool) -> Result<(World, Vec<Character>)> {
    let (mut world, mut grid) = (World::new(&WorldDesc::default())?, HeightfieldDesc::default());
    (grid.columns, grid.rows) = (129, 129);
    let height = |at: u32| 0.5 * (0.3 * (at % 129) as f32).sin() * (0.23 * (at / 129) as f32).cos();
    let heights: Vec<f32> = (0..129 * 129).map(height).collect();
    world.create_collider(&ColliderDesc::default(), &Shape::heightfield(&grid, &heights, &[])?)?;
    for index in 0..200 {
        let mut desc = ColliderDesc::default();
        desc.position = Position::new(f64::from(index % 14) * 6.0 + 25.0, 0.0, f64::from(index / 14) * 6.0 + 25.0);
        world.create_collider(&desc, &Shape::cuboid(Vec3::new(0.5, 1.0, 0.5))?)?;
    }
    let create = |index: u32| {
        let mut desc = CharacterDesc::default();
        desc.position = Position::new(f64::from(index % 32) * 2.5 + 24.0, 1.1, f64::from(index / 32) * 2.5 + 24.0);
        (desc.layers, desc.mask) = (2, if meeting { 3 } else { 1 });
        world.create_character(&desc)
    };
    let characters = (0..CHARACTERS).map(create).collect::<Result<_>>()?;
    Ok((world, characters))
}
