//! Calls that come between a platform's pose and the tick.

use super::*;

#[test]
fn a_resize_is_judged_where_it_will_be_carried_to() {
    runs().rates(&[30]).each(|stage| {
        let mut ship = Ship::decked(stage, X * 60.0);
        ship.block(stage, v(-0.5, 1.2, -1.0), v(0.5, 1.3, 1.0));
        let [under, behind] = [ZERO, X * 2.0].map(|on| stage.spawn_with(on, |desc| desc.height = 1.0));
        ship.pose(stage);
        let grown = [under, behind].map(|each| stage.world.resize(each, RADIUS as f32, HEIGHT as f32).unwrap());
        assert_eq!(grown, [false, true]);
        assert_at(stage.at(under), Y * SKIN, MM);
    });
}

#[test]
fn a_query_finds_riders_and_jumpers_where_they_will_be_carried_to() {
    runs().each(|stage| {
        let mut ship = Ship::decked(stage, X * 200.0);
        let crew = [ZERO, Z].map(|on| stage.spawn(on));
        for tick in 0..9 {
            ship.pose(stage);
            for (each, place) in crew.into_iter().zip([ZERO, Z]) {
                let (from, down) = (stage.place(ship.at + place + Y * 5.0), stage.vector(Y * -9.0));
                assert_eq!(stage.world.cast_ray(from, down, &QueryFilter::default()).unwrap().unwrap().character, each);
            }
            if tick == 2 {
                stage.jump(crew[1]);
            }
            stage.tick();
        }
    });
}

#[test]
fn a_snap_finds_the_deck_that_has_come_with_it() {
    runs().each(|stage| {
        let (mut ship, hero) = (Ship::decked(stage, v(50.0, -100.0, 0.0)), stage.spawn(ZERO));
        ship.wait(stage, 0.1);
        stage.jump(hero);
        ship.wait(stage, 0.03);
        ship.pose(stage);
        stage.world.snap_to_ground(hero).unwrap();
        assert_at(stage.see(hero).velocity, ZERO, 0.01);
        stage.tick();
        assert_at(stage.at(hero), ship.at + Y * SKIN, MM);
    });
}
