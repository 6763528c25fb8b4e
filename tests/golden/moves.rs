//! Every move and layered motion, each in its own lane of a ship that sails and turns.

use super::*;

pub const PART: Part = Part { build, direct };

/// Corners in the ship's axes, and flags. A lane is 8 m wide, and is run along X.
const BLOCKS: [([f64; 3], [f64; 3], u32); 13] = [
    ([-10.0, -1.0, -4.0], [40.0, 0.0, 68.0], 0),
    ([2.1, 0.0, -3.0], [9.0, 3.0, 3.0], 0),
    ([2.0, 0.0, -0.4], [2.1, 3.0, 0.4], COLLIDER_LADDER),
    ([1.0, 0.0, 5.0], [4.0, 2.5, 11.0], COLLIDER_WATER),
    ([4.0, 0.0, 5.0], [7.0, 2.5, 11.0], COLLIDER_WATER),
    ([7.0, 0.0, 5.0], [20.0, 2.8, 11.0], 0),
    ([2.0, 0.0, 13.0], [2.2, 1.0, 19.0], 0),
    ([7.0, 0.0, 13.0], [12.0, 1.7, 19.0], 0),
    ([2.0, 0.0, 21.0], [9.0, 2.9, 27.0], 0),
    ([-3.0, 0.0, 32.36], [30.0, 8.0, 34.0], 0),
    ([2.0, 0.0, 37.0], [3.0, 9.0, 43.0], 0),
    ([2.0, 1.3, 45.0], [5.0, 2.0, 51.0], 0),
    ([7.0, 0.0, 45.0], [30.0, 0.1, 51.0], 0),
];
const ICE: u64 = BLOCKS.len() as u64;

const CLIMBER: u64 = 1;
const SWIMMER: u64 = 2;
const VAULTER: u64 = 3;
const HANGER: u64 = 4;
const RUNNER: u64 = 5;
const SLIDER: u64 = 6;
const CROUCHER: u64 = 7;
const STRAFER: u64 = 8;
const DASHER: u64 = 9;

fn ship(seconds: f64) -> (DVec3, DQuat) {
    (v(3.0 * seconds, 1.5, 0.0), DQuat::from_rotation_y(0.02 * seconds))
}

fn build(plan: &mut Plan) {
    for ((min, max, flags), key) in BLOCKS.into_iter().zip(1..) {
        let (centre, half) = (DVec3::from(min).midpoint(max.into()), (DVec3::from(max) - DVec3::from(min)) / 2.0);
        plan.collider(key, cuboid(half.x, half.y, half.z), ship(0.0).0 + centre, move |desc| {
            desc.flags = flags;
            desc.surface_velocity = vector(if flags == COLLIDER_WATER { DVec3::Z * 0.3 } else { DVec3::ZERO });
            (desc.grip, desc.speed_scale) = if key == ICE { (0.1, 0.8) } else { (1.0, 1.0) };
        });
    }
    for key in CLIMBER..=DASHER {
        plan.add(move |site| {
            site.create_character(key, ship(0.0).0 + v(0.0, 0.01, 8.0 * (key - 1) as f64), |_| ());
            let mut desc = MovesDesc::default();
            desc.flags = MOVES_MANTLE | MOVES_VAULT | MOVES_HANG | MOVES_WALL_SLIDE | MOVES_WALL_JUMP | MOVES_WALL_RUN;
            desc.flags |= if key == VAULTER { MOVES_AUTO_MANTLE } else { 0 };
            (desc.air_jumps, desc.air_control) =
                (1, if key == STRAFER { AIR_CONTROL_QUAKE } else { AIR_CONTROL_STEER });
            site.world.set_moves(site.character(key), Some(&desc)).unwrap();
        });
    }
}

fn direct(site: &mut Site) {
    let ((at, turn), tick) = (ship(site.seconds()), site.tick);
    for ((min, max, _), key) in BLOCKS.into_iter().zip(1..) {
        let place = site.place(at + turn * DVec3::from(min).midpoint(max.into()));
        site.world.set_pose(site.collider(key), &Pose::new(place, turn.as_quat().to_array().into()), DT).unwrap();
    }
    let press = |from: u32, button: u32| if (from..from + 25).contains(&tick) { button } else { 0 };
    let (ahead, round) = (DVec3::X * 4.0, v(libm::cos(2.0 * site.seconds()), 0.0, libm::sin(2.0 * site.seconds())));
    for (key, wish, flags) in [
        (CLIMBER, if tick < 150 { ahead } else { -ahead }, 0),
        (SWIMMER, ahead, press(100, INPUT_CROUCH)),
        (VAULTER, ahead, 0),
        (
            HANGER,
            if (130..180).contains(&tick) { DVec3::Z } else { ahead },
            press(50, INPUT_JUMP) | press(200, INPUT_JUMP),
        ),
        (RUNNER, ahead, INPUT_SPRINT | press(20, INPUT_JUMP) | press(90, INPUT_JUMP) | press(125, INPUT_JUMP)),
        (SLIDER, ahead, press(50, INPUT_JUMP) | press(95, INPUT_JUMP)),
        (CROUCHER, if tick < 280 { ahead } else { -ahead }, press(40, INPUT_CROUCH)),
        (STRAFER, round * 5.0, press(tick / 40 * 40, INPUT_JUMP)),
        (DASHER, DVec3::ZERO, 0),
    ] {
        let mut input = Input::new(vector(if tick < 5 { DVec3::ZERO } else { turn * wish }));
        input.flags = flags;
        site.world.set_input(site.character(key), &input).unwrap();
    }
    layer_motions(site);
}

fn layer_motions(site: &mut Site) {
    let mut desc = MotionDesc::default();
    let (kind, way, duration) = match site.tick {
        10 => (MOTION_DASH, v(4.0, 0.0, 1.0), 0.25),
        40 => (MOTION_LAUNCH, v(3.0, 5.0, 0.0), 0.0),
        70 => (MOTION_KNOCKBACK, v(-5.0, 1.0, 0.0), 0.8),
        130 => (MOTION_VELOCITY, v(1.0, 0.0, -1.0), 9.0),
        170..200 => (MOTION_ROOT, v(0.03, 0.001, 0.0), 0.0),
        210 => (MOTION_MOVE_TO, v(1.5, 1.0, 0.0), 0.7),
        160 => return site.world.stop_motion(site.character(DASHER), 130).unwrap(),
        270 | 320 => {
            return site
                .world
                .force_mode(site.character(DASHER), if site.tick == 270 { MODE_FLY } else { MODE_NONE })
                .unwrap();
        }
        _ => return,
    };
    (desc.kind, desc.vector, desc.duration, desc.tag) = (kind, vector(way), duration, site.tick.into());
    if kind == MOTION_MOVE_TO {
        desc.character = site.character(STRAFER);
    }
    site.world.add_motion(site.character(DASHER), &desc).unwrap();
}
