//! What must not matter to any move. Each act is played twice, and the two paths are compared.

use super::*;
use crate::saving::twin;

/// Seconds between the places of a path, and between chances to change the orders.
const BEAT: f64 = 0.1;
const BEATS: usize = 45;

struct Act {
    /// Besides a floor: corners and flags.
    blocks: &'static [([f64; 3], [f64; 3], u32)],
    /// Each wish, from its beat on.
    wishes: &'static [(usize, [f64; 3])],
    jumps: &'static [usize],
    /// A beat, a kind, a vector and a duration.
    motions: &'static [(usize, u32, [f64; 3], f64)],
    /// Those that it must go through.
    modes: &'static [u32],
}

const AHEAD: &[(usize, [f64; 3])] = &[(1, [4.0, 0.0, 0.0]), (35, [0.0; 3])];
const EMPTY: Act = Act { blocks: &[], wishes: AHEAD, jumps: &[], motions: &[], modes: &[] };
const WALL: &[([f64; 3], [f64; 3], u32)] = &[([-5.0, 0.0, 0.35], [30.0, 9.0, 2.0], 0)];

const ACTS: &[Act] = &[
    Act {
        blocks: &[([1.1, 0.0, -5.0], [20.0, 3.0, 5.0], 0), ([1.0, 0.0, -0.3], [1.1, 3.0, 0.3], COLLIDER_LADDER)],
        wishes: &[(1, [4.0, 0.0, 0.5]), (19, [0.0; 3]), (21, [-4.0, 0.0, 0.0]), (42, [0.0; 3])],
        modes: &[MODE_LADDER, MODE_MANTLE],
        ..EMPTY
    },
    Act {
        blocks: &[([1.0, 0.0, -1.0], [1.1, 9.0, 1.0], COLLIDER_LADDER)],
        wishes: &[(1, [4.0, 0.0, 1.0]), (12, [0.0; 3])],
        jumps: &[13],
        modes: &[MODE_LADDER, MODE_FALL],
        ..EMPTY
    },
    Act {
        blocks: &[
            ([1.03, 0.0, -5.0], [3.0, 2.5, 5.0], COLLIDER_WATER),
            ([3.0, 0.0, -5.0], [6.0, 2.5, 5.0], COLLIDER_WATER),
            ([6.0, 0.0, -5.0], [20.0, 2.8, 5.0], 0),
        ],
        modes: &[MODE_SWIM, MODE_MANTLE],
        ..EMPTY
    },
    Act { blocks: &[([1.0, 0.0, -5.0], [20.0, 1.6, 5.0], 0)], jumps: &[6], modes: &[MODE_MANTLE], ..EMPTY },
    Act { blocks: &[([1.0, 0.0, -5.0], [1.2, 1.0, 5.0], 0)], jumps: &[6], modes: &[MODE_VAULT], ..EMPTY },
    Act {
        blocks: &[([1.0, 0.0, -5.0], [20.0, 2.9, 5.0], 0)],
        wishes: &[(1, [4.0, 0.0, 0.0]), (16, [0.0, 0.0, 2.0]), (25, [0.0; 3])],
        jumps: &[6, 27],
        modes: &[MODE_HANG, MODE_MANTLE],
        ..EMPTY
    },
    Act {
        blocks: WALL,
        wishes: &[(1, [6.0, 0.0, 0.0]), (30, [0.0; 3])],
        jumps: &[5, 15, 20],
        modes: &[MODE_WALL_RUN],
        ..EMPTY
    },
    Act {
        blocks: WALL,
        wishes: &[(1, [0.0, 0.0, 3.0]), (13, [0.0; 3])],
        jumps: &[4, 12],
        modes: &[MODE_WALL_SLIDE],
        ..EMPTY
    },
    Act {
        blocks: &[([9.0, 0.0, -9.0], [10.0, 0.2, 9.0], 0)],
        wishes: &[],
        motions: &[
            (2, MOTION_DASH, [4.0, 0.0, 1.0], 0.25),
            (8, MOTION_LAUNCH, [3.0, 5.0, 0.0], 0.0),
            (24, MOTION_KNOCKBACK, [5.0, 2.0, 1.0], 0.75),
            (35, MOTION_ROOT, [1.0, 0.1, 0.0], 0.5),
        ],
        modes: &[MODE_FALL],
        ..EMPTY
    },
];

#[derive(Clone, Copy, Debug, Default)]
struct Variant {
    setup: Setup,
    origin: DVec3,
    is_mirrored: bool,
    is_shaped: bool,
    /// Of the whole scene.
    velocity: DVec3,
    /// Every other tick is a third as long as its neighbours.
    is_uneven: bool,
}

/// Its place in the scene, and the mode that it is in, after each beat. `after` is called after each tick.
fn play(act: &Act, variant: Variant, mut after: impl FnMut(&mut Stage)) -> Vec<(DVec3, u32)> {
    let (stage, mirror) = (&mut Stage::new(variant.setup), v(1.0, 1.0, if variant.is_mirrored { -1.0 } else { 1.0 }));
    stage.origin = variant.origin;
    let mut blocks = vec![(stage.floor(), -0.5 * Y)];
    for &(min, max, flags) in act.blocks {
        let [a, b] = [min, max].map(|corner| DVec3::from(corner) * mirror);
        blocks.push((stage.flagged_block(a.min(b), a.max(b), flags), (a + b) / 2.0));
    }
    let hero = stage.athlete(ZERO, all_moves);
    variant.is_shaped.then(|| stage.give_crate_body(hero));
    let (dt, mut time, mut path) = (stage.dt, 0.0, Vec::new());
    for beat in 0..BEATS {
        let hero = stage.first_character();
        act.wishes.iter().filter(|wish| wish.0 == beat).for_each(|wish| stage.walk(hero, DVec3::from(wish.1) * mirror));
        act.jumps.contains(&beat).then(|| stage.jump(hero));
        for &(_, kind, vector, seconds) in act.motions.iter().filter(|motion| motion.0 == beat) {
            stage.layer(hero, kind, DVec3::from(vector) * mirror, seconds, |_| ());
        }
        for tick in 0..(BEAT / dt).round() as usize {
            stage.dt = f64::from((dt * if variant.is_uneven { [1.5, 0.5][tick % 2] } else { 1.0 }) as f32);
            time += stage.dt;
            for &(block, centre) in blocks.iter().filter(|_| variant.velocity != ZERO) {
                stage.pose(block, centre + variant.velocity * time, LEVEL);
            }
            stage.tick();
            after(stage);
        }
        let hero = stage.first_character();
        path.push(((stage.at(hero) - variant.velocity * time) * mirror, stage.mode(hero)));
    }
    path
}

#[track_caller]
fn assert_alike(metres: f64, variants: &[Variant]) {
    let mut failures = 0;
    for ((number, act), is_shaped) in ACTS.iter().enumerate().flat_map(|act| [(act, false), (act, true)]) {
        let plain = play(act, Variant { is_shaped, ..Variant::default() }, |_| ());
        assert!(act.modes.iter().all(|&mode| plain.iter().any(|beat| beat.1 == mode)), "act {number}: {plain:.3?}");
        for &variant in variants {
            let varied = play(act, Variant { is_shaped, ..variant }, |_| ());
            let apart = plain.iter().zip(&varied).map(|(a, b)| a.0.distance(b.0));
            if let Some((beat, apart)) = apart.enumerate().find(|(_, apart)| *apart > metres) {
                println!(
                    "act {number}, shaped {is_shaped}, beat {beat}: {apart:.4} m, {:.3?} and {:.3?} in {variant:?}",
                    plain[beat], varied[beat]
                );
                failures += 1;
            }
        }
    }
    assert_eq!(failures, 0);
}

fn with(change: impl FnOnce(&mut Variant)) -> Variant {
    let mut variant = Variant::default();
    change(&mut variant);
    variant
}

#[test]
fn the_axes_the_origin_and_triangles_change_nothing() {
    let variants = [
        with(|it| it.setup.up = Up::Z),
        with(|it| it.setup.up = Up::Askew),
        with(|it| it.is_mirrored = true),
        with(|it| it.origin = v(3e7, -1e7, 9e7)),
        with(|it| it.setup.made_of = MadeOf::Triangles),
    ];
    assert_alike(MM, &variants);
}

#[test]
fn a_scene_that_moves_steadily_changes_nothing() {
    let velocities = [X * 15.0, Y * -8.0, v(-120.0, 40.0, 90.0)];
    assert_alike(2.0 * MM, &velocities.map(|velocity| with(|it| it.velocity = velocity)));
}

/// Taking hold and letting go are each seen up to a tick late, at up to 6 m/s.
#[test]
fn the_tick_rate_changes_little() {
    let variants = [
        with(|it| it.setup.hz = 30),
        with(|it| it.setup.hz = 240),
        with(|it| it.setup.hz = 1000),
        with(|it| it.is_uneven = true),
    ];
    assert_alike(2.0 * 6.0 / 30.0, &variants);
}

/// Compares every tick with the same tick of a run that `interrupt` breaks into after every one.
#[track_caller]
fn assert_unnoticed(interrupt: impl Fn(&mut Stage)) {
    for (number, act) in ACTS.iter().enumerate() {
        let [plain, interrupted] = [false, true].map(|interrupts| {
            let mut ticks = Vec::new();
            play(act, with(|it| (it.setup.up, it.setup.hz) = (Up::Askew, 30)), |stage| {
                let events: Vec<_> =
                    stage.events().iter().map(|event| (event.kind, event.mode, event.previous_mode)).collect();
                interrupts.then(|| interrupt(stage));
                let (state, moves) = (stage.see(stage.first_character()).state, stage.moves(stage.first_character()));
                let seen = (state.position, state.velocity, state.flags, state.mode, state.mode_progress);
                ticks.push((stage.world.hash(), seen, moves.hold_position, moves.water_depth, events));
            });
            ticks
        });
        plain
            .iter()
            .zip(&interrupted)
            .for_each(|(plain, interrupted)| assert_eq!(plain, interrupted, "in act {number}"));
    }
}

#[test]
fn a_detour_that_is_rolled_back_leaves_no_trace() {
    for by_bytes in [false, true] {
        assert_unnoticed(|stage| {
            let (hero, mut snapshot, mut bytes) = (stage.first_character(), Snapshot::default(), Vec::new());
            stage.world.save(&mut snapshot);
            stage.world.save_character(hero, &mut bytes).unwrap();
            let mut input = Input::new(plain(v(-3.0, 1.0, 5.0)));
            input.flags = INPUT_JUMP | INPUT_CROUCH;
            stage.world.set_input(hero, &input).unwrap();
            stage.layer(hero, MOTION_KNOCKBACK, X * 9.0, 5.0, |_| ());
            stage.world.forbid_mode(hero, MODE_SWIM, true).unwrap();
            stage.world.tick(0.05).unwrap();
            stage.events();
            if by_bytes { stage.world.load_character(hero, &bytes) } else { stage.world.restore(&snapshot) }.unwrap();
        });
    }
}

#[test]
fn going_through_bytes_into_a_new_world_leaves_no_trace() {
    assert_unnoticed(|stage| stage.carry_on_in(twin(&stage.world)));
}
