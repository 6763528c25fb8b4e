//! Frames that the host chooses.

use super::*;
use crate::saving::twin;

fn flyer(stage: &mut Stage, at: DVec3, flags: u32) -> Character {
    stage.spawn_with(at - Y * SKIN, |desc| desc.flags |= CHARACTER_FLYING | flags)
}

#[test]
fn an_attached_flyer_goes_with_a_ship_that_speeds_up_and_turns() {
    runs().each(|stage| {
        let hull = stage.block(v(-9.0, -0.2, -9.0), v(9.0, 0.0, 9.0));
        let (hero, mut yaw) = (flyer(stage, v(3.0, 2.0, 0.0), 0), 0.0);
        stage.world.attach(hero, hull).unwrap();
        let pose = |time: f64| (v(50.0, 5.0, 0.0) * time * time - Y * 0.1, turn(Y, 40.0 * time));
        drive(stage, hull, 2.0, pose, |stage, time| {
            assert_at(stage.at(hero), pose(time).0 + pose(time).1 * v(3.0, 2.1, 0.0), MM);
            assert_at(stage.see(hero).velocity, ZERO, 1e-3);
            yaw += f64::from(stage.see(hero).state.platform_yaw);
        });
        assert_near(yaw.to_degrees(), 80.0, 0.01);
    });
}

#[test]
fn an_attached_flyer_meets_the_ships_walls_as_if_they_stood_still() {
    runs().speeds(&[-15.0, 15.0]).each(|stage| {
        for flags in [0, CHARACTER_FORCE_DRIVEN] {
            let stage = &mut Stage::new(stage.setup);
            let mut ship = Ship::decked(stage, X * stage.speed);
            ship.block(stage, v(2.0, 0.0, -9.0), v(2.05, 9.0, 9.0));
            let hero = flyer(stage, Y * 2.0, flags);
            stage.world.attach(hero, ship.hull()).unwrap();
            stage.walk(hero, v(4.0, 0.0, 1.0));
            ship.wait(stage, 2.0);
            assert_at(stage.at(hero) - ship.at, v(2.0 - RADIUS - SKIN, 2.0, 2.0), if flags == 0 { MM } else { 0.05 });
        }
    });
}

#[test]
fn an_attached_walker_jumps_with_a_lift_that_speeds_up() {
    runs().each(|stage| {
        let (lift, hero) = deck(stage, 2.0, ZERO, 0);
        stage.world.attach(hero, lift).unwrap();
        stage.jump(hero);
        let (mut top, height) = (0.0, |time: f64| v(3.0, 10.0, 0.0) * time * time);
        drive(
            stage,
            lift,
            1.5,
            |time| (height(time) - Y * 0.1, LEVEL),
            |stage, time| {
                top = f64::max(top, stage.at(hero).y - height(time).y);
            },
        );
        assert_near(top, JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY), 0.1);
        assert_at(stage.at(hero), height(1.5) + Y * SKIN, MM);
    });
}

#[test]
fn one_that_is_freed_or_loses_its_ship_goes_on_with_its_velocity() {
    runs().each(|stage| {
        for destroys in [false, true] {
            let stage = &mut Stage::new(stage.setup);
            let (mut ship, hero) = (Ship::decked(stage, X * 30.0), stage.spawn(Y * 50.0));
            stage.world.attach(hero, ship.hull()).unwrap();
            ship.wait(stage, 0.2);
            assert_eq!(stage.world.attachment(hero), Ok(ship.hull()));
            match destroys {
                true => stage.world.destroy_collider(ship.hull()).unwrap(),
                false => stage.world.attach(hero, Collider::default()).unwrap(),
            }
            stage.wait(1.0);
            assert_eq!(stage.world.attachment(hero), Ok(Collider::default()));
            assert_near(stage.see(hero).velocity.x, 30.0, 1e-3);
            assert_near(stage.at(hero).x, 36.0, MM);
        }
    });
}

#[test]
fn an_attachment_lasts_through_teleports_and_bytes() {
    runs().each(|stage| {
        let (mut ship, hero) = (Ship::decked(stage, X * 30.0), flyer(stage, Y, 0));
        stage.world.attach(hero, ship.hull()).unwrap();
        ship.wait(stage, 0.2);
        stage.world.teleport(hero, stage.place(ship.at + Y * 3.0)).unwrap();
        ship.wait(stage, 0.2);
        ship.at += Z * 500.0;
        let mut warp = Pose::new(stage.place(ship.at - Y * 0.1), stage.rotation(LEVEL));
        warp.flags = POSE_TELEPORT;
        stage.world.set_pose(ship.hull(), &warp, 0.0).unwrap();
        ship.wait(stage, 0.0);
        assert!(stage.see(hero).has(STATE_TELEPORTED));
        ship.pose(stage);
        stage.carry_on_in(twin(&stage.world));
        stage.tick();
        assert_at(stage.at(stage.first_character()), ship.at + Y * 3.0, MM);
    });
}

#[test]
fn a_teleport_into_a_frame_lands_straight_below_before_or_after_the_pose() {
    runs().speeds(&[0.0, 5.0, 200.0]).each(|stage| {
        for (height, is_posed) in [(0.0, false), (0.0, true), (1.0, false), (1.0, true)] {
            let stage = &mut Stage::new(stage.setup);
            let mut ship = Ship::decked(stage, v(0.6, 0.8, 0.0) * stage.speed);
            let hero = stage.spawn_with(Z * 100.0, |desc| desc.flags = 0);
            ship.wait(stage, 0.2);
            if is_posed {
                ship.pose(stage);
            }
            stage.world.teleport_into(hero, stage.place(ship.at + Y * (height + SKIN)), ship.hull()).unwrap();
            if is_posed {
                stage.tick();
            }
            ship.sail(stage, 0.6, |stage, gone| assert_at((stage.at(hero) - gone).with_y(0.0), ZERO, MM));
            assert!(stage.see(hero).grounded && stage.world.attachment(hero) == Ok(Collider::default()));
        }
    });
}

#[test]
fn a_teleport_onto_a_lift_that_has_stopped_gives_no_velocity() {
    runs().each(|stage| {
        let (mut lift, hero) = (Ship::decked(stage, X * 9.0), stage.spawn(Z * 100.0));
        lift.wait(stage, 0.2);
        stage.wait(0.2);
        stage.world.teleport_into(hero, stage.place(lift.at + Y), lift.hull()).unwrap();
        stage.wait(1.0);
        assert_at(stage.at(hero), lift.at + Y * SKIN, MM);
    });
}

#[test]
fn a_goal_on_a_ship_is_reached_whether_it_is_attached_or_set_in_every_tick() {
    runs().by(Drive::Tick).each(|stage| {
        let mut ship = Ship::decked(stage, v(150.0, 20.0, 0.0));
        let [once, often] = [ZERO, Z * 5.0].map(|on| stage.spawn(on));
        assert!(stage.world.attach_goal(once, ship.hull()).is_err());
        stage.world.set_goal(once, &Goal::at(GOAL_ARRIVE, stage.place(X * -3.0))).unwrap();
        stage.world.attach_goal(once, ship.hull()).unwrap();
        for _ in 0..stage.ticks_in(3.0) {
            ship.pose(stage);
            stage.world.set_goal(often, &Goal::at(GOAL_ARRIVE, stage.place(ship.at + v(-3.0, 0.0, 5.0)))).unwrap();
            stage.tick();
            assert_at(stage.at(often), stage.at(once) + Z * 5.0, MM);
        }
        assert_eq!(stage.world.steering_state(once).unwrap().status, STEERING_ARRIVED);
        assert_at(stage.at(once) - ship.at, X * -3.0, 0.2);
    });
}

#[test]
fn one_that_stands_on_a_riders_head_rides_too() {
    runs().each(|stage| {
        let mut ship = Ship::decked(stage, X * 20.0);
        let [_, top] = [ZERO, Z].map(|on| stage.spawn_with(on, |desc| desc.flags |= CHARACTER_STAND_ON_HEADS));
        ship.wait(stage, 0.1);
        stage.world.teleport_into(top, stage.place(ship.at + Y * 2.0), ship.hull()).unwrap();
        ship.wait(stage, 2.0);
        assert_at(stage.at(top) - ship.at, Y * (HEIGHT + 2.0 * SKIN), 2.0 * MM);
    });
}

#[test]
fn a_teleport_between_the_poses_of_a_door_and_of_the_ship_lands_in_its_cabin() {
    runs().speeds(&[100.0]).by(Drive::Tick).each(|stage| {
        for flags in [0, CHARACTER_NO_PLATFORM_MOMENTUM] {
            let stage = &mut Stage::new(stage.setup);
            let (mut ship, mut door) = (Ship::decked(stage, X * stage.speed), Ship::new(Y));
            ship.block(stage, v(-0.6, 0.0, -2.0), v(-0.5, 3.0, 2.0));
            ship.block(stage, v(0.5, 0.0, -2.0), v(0.6, 3.0, 2.0));
            door.block(stage, v(0.0, 0.0, 50.0), v(1.0, 1.0, 51.0));
            let hero = stage.spawn_with(Z * 30.0, |desc| desc.flags = flags);
            ship.wait(stage, 0.1);
            door.pose(stage);
            stage.world.teleport_into(hero, stage.place(ship.at + Y * 0.3), ship.hull()).unwrap();
            ship.sail(stage, 1.0, |stage, gone| assert_at((stage.at(hero) - gone).with_y(0.0), ZERO, MM));
            assert!(stage.see(hero).grounded);
        }
    });
}

#[test]
fn an_attached_character_goes_along_when_its_ship_is_teleported() {
    runs().by(Drive::Tick).each(|stage| {
        for flags in [0, CHARACTER_FORCE_DRIVEN] {
            let stage = &mut Stage::new(stage.setup);
            let (ship, hero) = (Ship::decked(stage, ZERO), stage.spawn_with(X, |desc| desc.flags = flags));
            stage.world.attach(hero, ship.hull()).unwrap();
            stage.wait(0.1);
            let far = stage.place(v(500.0, -0.1, 0.0));
            stage.change_collider(ship.hull(), |desc| desc.position = far);
            stage.wait(0.1);
            assert_at(stage.at(hero), v(501.0, SKIN, 0.0), MM);
        }
    });
}

#[test]
fn an_attached_goal_and_a_jump_go_on_the_same_after_a_restore_or_through_bytes() {
    runs().by(Drive::Tick).each(|stage| {
        let mut ship = Ship::decked(stage, X * 50.0);
        let [seeker, jumper] = [(ZERO, 0), (Z * 5.0, CHARACTER_FORCE_DRIVEN)]
            .map(|(on, flags)| stage.spawn_with(on, |desc| desc.flags = flags));
        stage.world.set_path(seeker, &[stage.place(X * -2.0)], 0).unwrap();
        stage.world.attach_goal(seeker, ship.hull()).unwrap();
        ship.wait(stage, 0.1);
        stage.jump(jumper);
        ship.wait(stage, 0.1);
        let (mut snapshot, mut bytes, from) = (Snapshot::default(), Vec::new(), ship.at);
        stage.world.save(&mut snapshot);
        stage.world.save_characters(&mut bytes);
        let hashes = [false, false, true].map(|through_bytes| {
            stage.world.restore(&snapshot).unwrap();
            if through_bytes {
                stage.world.set_path(seeker, &[stage.place(Z * 99.0)], 0).unwrap();
                stage.world.teleport(jumper, stage.place(Y * 99.0)).unwrap();
                stage.world.load_characters(&bytes).unwrap();
            }
            ship.at = from;
            ship.wait(stage, 2.0);
            assert_at(stage.at(seeker) - ship.at, v(-2.0, SKIN, 0.0), 0.3);
            assert_at(stage.at(jumper) - ship.at, v(0.0, SKIN, 5.0), MM);
            stage.world.hash()
        });
        assert_eq!(hashes, [hashes[0]; 3]);
    });
}
