//! Where pieces of a level meet, nothing is felt.

use crate::fixture::*;

#[test]
fn flush_wall_pieces_slide_like_one_wall() {
    runs().speeds(&[1.0, 4.0]).each(|pieces| {
        let whole = &mut Stage::new(pieces.setup);
        whole.block(v(0.0, 0.0, 1.0), v(10.0, 3.0, 2.0));
        for x in (0..10).map(f64::from) {
            pieces.block(v(x, 0.0, 1.0), v(x + 1.0, 3.0, 2.0));
        }
        let [hero, twin] = [&mut *pieces, &mut *whole].map(|stage| {
            stage.floor();
            let character = stage.spawn(v(0.5, 0.0, 0.5));
            stage.walk(character, heading(45.0) * stage.speed);
            character
        });
        pieces.until(15.0, |pieces| {
            whole.tick();
            let (seen, expected) = (pieces.see(hero), whole.see(twin));
            assert_at(seen.at, expected.at, MM);
            let normals = [seen, expected].map(|seen| pieces.local_vector(seen.state.wall_normal));
            assert_at(normals[0], normals[1], sin(0.1));
            seen.at.x > 9.0
        });
        assert!(pieces.see(hero).has(STATE_ON_WALL));
    });
}

#[test]
fn floor_tiles_push_no_one_sideways() {
    runs().each(|stage| {
        for (x, z) in (0..100).map(|tile| (f64::from(tile % 10 - 5), f64::from(tile / 10 - 5))) {
            stage.block(v(x, -1.0, z), v(x + 1.0, 0.0, z + 1.0));
        }
        let hero = stage.spawn(v(-4.0, 0.0, 0.0));
        stage.run(1.0, |stage| assert_at(stage.at(hero), v(-4.0, SKIN, 0.0), 0.1 * MM));
        stage.walk(hero, X * 4.0);
        stage.run(2.0, |stage| {
            let seen = stage.see(hero);
            assert!(seen.grounded);
            assert_at(seen.at.with_x(0.0), Y * SKIN, 0.1 * MM);
        });
        assert_near(stage.at(hero).x, 4.0, MM);
    });
}

#[test]
fn the_top_of_a_ramp_does_not_catch() {
    runs().speeds(&[1.0, 6.0]).each(|stage| {
        for degrees in [0.0, 30.0, 60.0] {
            let stage = &mut Stage::new(stage.setup);
            stage.prism(&[(-3.0, -3.0 * tan(30.0)), (10.0, -3.0 * tan(30.0)), (10.0, 0.0), (0.0, 0.0)], 10.0);
            let hero = stage.spawn(on_slope(30.0, -1.0));
            stage.walk(hero, heading(degrees) * stage.speed);
            stage.until(5.0, |stage| {
                let seen = stage.see(hero);
                assert_eq!(seen.state.flags, STATE_GROUNDED);
                assert!(seen.moved.dot(heading(degrees)) >= 0.8 * stage.speed * stage.dt);
                seen.at.x > 1.0
            });
        }
    });
}
