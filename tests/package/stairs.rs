//! Walks a character up eight steps of 0.2 m.

use foothold::*;

fn main() -> Result<()> {
    let mut world = World::new(&WorldDesc::default())?;
    let mut solid = ColliderDesc::default();
    world.create_collider(&solid, &Shape::plane())?;
    for step in (0..8).map(f64::from) {
        solid.position = Position::new(11.0 + 0.3 * step, 0.1 + 0.2 * step, 0.0);
        world.create_collider(&solid, &Shape::cuboid(Vec3::new(10.0, 0.1, 2.0))?)?;
    }

    let hero = world.create_character(&CharacterDesc::default())?;
    world.set_input(hero, &Input::new(Vec3::new(3.0, 0.0, 0.0)))?;
    for _ in 0..120 {
        world.tick(1.0 / 60.0)?;
    }
    println!("climbed {:.1} m", world.state(hero)?.position.y);
    Ok(())
}
