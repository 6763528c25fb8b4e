//! Being carried and pushed past other things: scenery, a ship's own parts, other characters and triggers.

use super::*;
use crate::simulated_bodies::{add_crate, throw};

fn row(stage: &mut Stage, count: u32, flags: u32, backwards: bool) -> Vec<Character> {
    let mut places: Vec<_> = (0..count).map(|index| X * 0.7 * f64::from(index)).collect();
    if backwards {
        places.reverse();
    }
    let spawn = |on| stage.spawn_with(on, |desc| desc.flags = flags | CHARACTER_EVENTS);
    let mut row: Vec<_> = places.into_iter().map(spawn).collect();
    row.sort_by(|&a, &b| stage.at(a).x.total_cmp(&stage.at(b).x));
    row
}

#[test]
fn a_beam_holds_a_rider_back_at_any_height_and_speed() {
    runs().speeds(&[2.0, 30.0, 190.0]).rates(&[30, 240]).each(|stage| {
        for underside in [0.35, 1.2, 1.65, 1.79] {
            let stage = &mut Stage::new(stage.setup);
            let mut ship = Ship::decked(stage, X * stage.speed);
            stage.block(v(1.0, underside, -5.0), v(1.02, 4.0, 5.0));
            let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_EVENTS);
            ship.sail(stage, f64::min(1.0, 15.0 / stage.speed), |stage, _| {
                assert!(stage.gap_to_block(hero, v(1.0, underside, -5.0), v(9e3, 4.0, 5.0)) > 0.0);
                assert_near(stage.at(hero).y, SKIN, MM);
            });
            assert_eq!(stage.events_of(EVENT_CRUSHED), []);
        }
    });
}

#[test]
fn a_piston_crushes_against_a_ships_wall_as_against_a_fixed_one() {
    runs().speeds(&[-100.0, 100.0]).each(|stage| {
        let mut ship = Ship::decked(stage, X * stage.speed);
        ship.block(stage, v(1.0, 0.0, -5.0), v(1.02, 5.0, 5.0));
        let mut piston = Ship::new(X * (stage.speed + 2.0));
        piston.block(stage, v(-3.0, 0.1, -1.0), v(-1.0, 2.0, 1.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_EVENTS);
        for _ in 0..stage.ticks_in(0.8) {
            piston.pose(stage);
            ship.wait(stage, 0.0);
            let (face, at) = (piston.at.x - ship.at.x - 1.0, stage.at(hero) - ship.at);
            assert_near(at.x, (face + RADIUS + SKIN).clamp(0.0, 1.0 - RADIUS - SKIN), SKIN);
            assert!(face > 1.0 - 2.0 * (RADIUS + SKIN) || !stage.see(hero).has(STATE_CRUSHED));
        }
        let crushers: Vec<_> = stage.events_of(EVENT_CRUSHED).iter().map(|event| event.collider).collect();
        assert_eq!(crushers, [piston.hull()]);
    });
}

#[test]
fn a_push_passes_down_a_row_in_any_order() {
    runs().speeds(&[0.5, 6.0, 60.0]).made_of(MadeOf::Solids).each(|stage| {
        for (flags, backwards) in [(0, false), (0, true), (CHARACTER_SHOVE, false)] {
            let stage = &mut Stage::new(stage.setup);
            stage.floor();
            let mut wall = Ship::new(X * stage.speed);
            wall.block(stage, v(-0.52, 0.0, -5.0), v(-0.5, 3.0, 5.0));
            let row = row(stage, 5, flags, backwards);
            // Rounding tips a row that lies along no axis, as it would a real one.
            let far = if stage.setup.up == Up::Askew { 0.8 } else { 3.0 };
            wall.wait(stage, far / stage.speed);
            stage.wait(0.1);
            for (index, &each) in row.iter().enumerate() {
                let pushed = wall.at.x - 0.5 + RADIUS + SKIN + (2.0 * RADIUS + SKIN) * index as f64;
                assert_at(stage.at(each), v(pushed.max(0.7 * index as f64), SKIN, 0.0), 5.0 * MM);
            }
            assert_eq!(stage.events_of(EVENT_CRUSHED), []);
        }
    });
}

#[test]
fn a_beam_gathers_a_row_of_riders() {
    runs().speeds(&[3.0, 30.0]).up(Up::Y).each(|stage| {
        let mut ship = Ship::decked(stage, X * -stage.speed);
        stage.block(v(-1.0, 0.5, -5.0), v(-0.5, 3.0, 5.0));
        let row = row(stage, 4, 0, false);
        ship.wait(stage, 3.0 / stage.speed);
        for (index, &each) in row.iter().enumerate() {
            assert_near(stage.at(each).x, RADIUS + SKIN - 0.5 + (2.0 * RADIUS + SKIN) * index as f64, 5.0 * MM);
        }
    });
}

#[test]
fn a_rider_is_not_carried_through_a_bystander() {
    runs().speeds(&[2.0, 40.0]).up(Up::Y).each(|stage| {
        let (mut ship, rider) = (Ship::decked(stage, X * stage.speed), stage.spawn(ZERO));
        let bystander = stage.spawn_with(X * 2.0, |desc| desc.flags |= CHARACTER_NO_CARRY);
        ship.wait(stage, 4.0 / stage.speed);
        assert_near(stage.at(bystander).x, 2.0, MM);
        assert_near(stage.at(rider).x, 2.0 - 2.0 * RADIUS - SKIN, 2.0 * MM);
    });
}

#[test]
fn a_thin_trigger_that_sweeps_past_is_entered_and_left_once() {
    runs().speeds(&[5.0, 130.0]).each(|stage| {
        stage.floor();
        let mut sheet = Ship::new(X * -stage.speed);
        let trigger = sheet.block(stage, v(2.0, 0.0, -2.0), v(2.02, 2.0, 2.0));
        stage.flag(trigger, COLLIDER_TRIGGER);
        stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_EVENTS);
        sheet.wait(stage, 1.0);
        let kinds: Vec<_> = stage.events().iter().filter(|it| it.collider == trigger).map(|it| it.kind).collect();
        assert_eq!(kinds, [EVENT_TRIGGER_ENTER, EVENT_TRIGGER_EXIT]);
    });
}

#[test]
fn a_rider_that_has_missed_poses_is_not_left_behind_its_cabins_wall() {
    runs().by(Drive::Move).each(|stage| {
        let mut ship = Ship::decked(stage, X * 100.0);
        ship.block(stage, v(-0.6, 0.0, -2.0), v(-0.5, 3.0, 2.0));
        let [hero, other] = [ZERO, Z * 5.0].map(|on| stage.spawn(on));
        for _ in 0..6 {
            ship.pose(stage);
            stage.world.move_character(other, Vec3::default(), stage.dt as f32).unwrap();
        }
        stage.tick();
        assert_at(stage.at(hero), ship.at + Y * SKIN, MM);
    });
}

#[test]
fn a_wall_pushes_over_a_kerb_and_throws_nobody_up() {
    runs().speeds(&[3.0, 30.0, 190.0]).by(Drive::Tick).each(|stage| {
        for flags in [0, CHARACTER_FORCE_DRIVEN] {
            let (stage, kerb) = (&mut Stage::new(stage.setup), 0.2);
            stage.floor();
            stage.block(v(1.0, 0.0, -5.0), v(30.0, kerb, 5.0));
            let mut wall = Ship::new(X * stage.speed);
            wall.block(stage, v(-1.0, 0.25, -5.0), v(-0.5, 9.0, 5.0));
            let hero = stage.spawn_with(ZERO, |desc| desc.flags = flags | CHARACTER_EVENTS);
            wall.sail(stage, 7.0 / stage.speed, |stage, gone| {
                assert_between(stage.at(hero).y, 0.0, kerb + SKIN + RADIUS / 4.0);
                assert_near(stage.at(hero).x, f64::max(0.0, gone.x - 0.5 + RADIUS + SKIN), SKIN);
            });
            assert_eq!(stage.events_of(EVENT_CRUSHED), []);
        }
    });
}

#[test]
fn a_fast_post_that_grazes_it_puts_it_only_just_aside() {
    runs().speeds(&[30.0, 190.0]).each(|stage| {
        stage.floor();
        let mut post = Ship::new(X * stage.speed);
        post.block(stage, v(-2.2, 0.0, -0.5), v(-2.0, 3.0, -0.1));
        let hero = stage.spawn(ZERO);
        post.wait(stage, 0.2);
        assert_between(stage.at(hero).z, RADIUS - 0.1, 1.5 * RADIUS - 0.1);
        assert_between(stage.at(hero).x, 0.0, 2.0 * RADIUS);
    });
}

#[test]
fn a_force_driven_rider_at_a_crate_is_not_struck_by_what_it_clears() {
    runs().speeds(&[20.0, 190.0]).by(Drive::Tick).each(|stage| {
        for with_crate in [false, true] {
            let stage = &mut Stage::new(stage.setup);
            let mut ship = Ship::decked(stage, X * stage.speed);
            for x in (1..8).map(|index| 0.13 * stage.speed * f64::from(index)).collect::<Vec<_>>() {
                stage.block(v(x, 0.1, RADIUS + 0.1), v(x + 0.2, 3.0, 1.0));
                stage.block(v(x, HEIGHT + 0.1, -3.0), v(x + 0.2, 3.0, 3.0));
            }
            let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_FORCE_DRIVEN);
            if with_crate {
                let body = add_crate(stage, v(0.0, 0.501, -RADIUS - 0.53), 10.0, |desc| desc.linear_damping = 0.0);
                throw(stage, body, ship.velocity);
            }
            ship.sail(stage, 1.0, |stage, gone| assert_at(stage.at(hero) - gone, Y * SKIN, SKIN));
        }
    });
}

#[test]
fn a_wall_pushes_a_row_through_a_force_driven_character() {
    runs().speeds(&[1.0, 20.0]).up(Up::Y).by(Drive::Tick).each(|stage| {
        stage.floor();
        let mut wall = Ship::new(X * stage.speed);
        wall.block(stage, v(-1.0, 0.0, -5.0), v(-0.5, 3.0, 5.0));
        let row = row(stage, 3, 0, false);
        stage.change_character(row[0], |desc| desc.flags |= CHARACTER_FORCE_DRIVEN);
        wall.wait(stage, 2.0 / stage.speed);
        stage.wait(0.1);
        for (index, &each) in row.iter().enumerate() {
            assert_near(stage.at(each).x, wall.at.x - 0.5 + RADIUS + SKIN + (2.0 * RADIUS + SKIN) * index as f64, SKIN);
        }
    });
}

#[test]
fn a_thin_plate_that_goes_through_within_a_tick_still_crushes() {
    runs().speeds(&[5.0, 60.0, 190.0]).each(|stage| {
        stage.floor();
        stage.block(v(RADIUS + 0.1, 0.0, -5.0), v(RADIUS + 0.2, 9.0, 5.0));
        let mut plate = Ship::new(X * stage.speed);
        plate.block(stage, v(-0.6, 0.0, -5.0), v(-0.5, 9.0, 5.0));
        let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_EVENTS);
        plate.wait(stage, 3.0 / stage.speed);
        assert_eq!(stage.events_of(EVENT_CRUSHED).first().map(|event| event.collider), Some(plate.hull()));
        assert!(stage.at(hero).x < 0.1);
    });
}

#[test]
fn a_crate_that_a_platform_drives_at_it_puts_it_through_no_fixed_wall() {
    runs().speeds(&[10.0, 40.0, 60.0]).by(Drive::Tick).each(|stage| {
        stage.floor();
        stage.block(v(1.0, 0.0, -50.0), v(1.1, 90.0, 50.0));
        let mut pusher = Ship::new(X * stage.speed);
        pusher.block(stage, v(-4.0, 0.0, -5.0), v(-2.0, 3.0, 5.0));
        add_crate(stage, v(-1.0, 0.501, 0.0), 50.0, |_| ());
        let hero = stage.spawn_with(ZERO, |desc| desc.flags = CHARACTER_FORCE_DRIVEN);
        pusher.sail(stage, 6.0 / stage.speed, |stage, _| assert!(stage.at(hero).x < 1.0 - RADIUS + SKIN));
    });
}
