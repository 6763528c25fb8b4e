//! A world that is saved and brought back goes on with the same bits: there is no tolerance.

use super::case::{Case, Dice};
use super::play::{Clock, Surface, Variant};
use crate::fixture::*;
use crate::saving::twin;

/// Compares every tick of each case with the same tick of a run that `interrupt` breaks into after every one.
#[track_caller]
fn assert_unnoticed(interrupt: impl Fn(&mut Stage, &mut Dice)) {
    let (cases, mut failed) = (Case::all(), 0);
    for case in &cases {
        let dice = &mut Dice::new(case.number, "variant");
        let (surface, clock) =
            (dice.pick(&[Surface::Solids, Surface::Triangles]), dice.pick(&[Clock::Hz(30), Clock::Uneven]));
        let [plain, interrupted] = [false, true].map(|interrupts| {
            let mut ticks = Vec::new();
            case.play(&Variant { surface, clock, ..Variant::default() }, |stage| {
                if interrupts {
                    interrupt(stage, dice);
                }
                // The hash leaves out whatever the bytes do, so what a host sees is compared too.
                let state = stage.see(stage.first_character()).state;
                let seen = (state.position, state.velocity, state.flags, state.ground_normal, state.step_offset);
                ticks.push((stage.world.hash(), seen));
            });
            ticks
        });
        if let Some(tick) = plain.iter().zip(&interrupted).position(|(plain, interrupted)| plain != interrupted) {
            println!("{case}: after tick {tick}, {:?} became {:?}", plain[tick], interrupted[tick]);
            failed += 1;
        }
    }
    assert!(failed == 0, "{failed} of {} cases differ", cases.len());
}

#[test]
fn a_detour_that_is_rolled_back_leaves_no_trace() {
    assert_unnoticed(|stage, dice| {
        let (hero, mut snapshot) = (stage.first_character(), Snapshot::default());
        stage.world.save(&mut snapshot);
        let mut input = Input::new(plain(heading(dice.between(0.0, 360.0)) * 8.0));
        input.flags = dice.pick(&[0, INPUT_JUMP]);
        stage.world.set_input(hero, &input).unwrap();
        stage.world.tick(0.05).unwrap();
        stage.world.move_character(hero, plain(dice.within(DVec3::NEG_ONE, DVec3::ONE)), 0.1).unwrap();
        stage.world.restore(&snapshot).unwrap();
    });
}

#[test]
fn going_through_bytes_into_a_new_world_leaves_no_trace() {
    assert_unnoticed(|stage, _| stage.carry_on_in(twin(&stage.world)));
}
