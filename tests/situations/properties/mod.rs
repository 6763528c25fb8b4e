//! What must not matter, on generated scenes: the axes, the origin, the tick rate, the triangles, and being saved.
//! Each case is played twice, and the two paths are compared. No expected value is written down.
//!
//! `PROPERTY_SEEDS=50 cargo test --test situations properties` plays more cases. A failure names its case, and
//! `PROPERTY_CASE=123` plays that one alone and prints both paths.

mod case;
mod play;
mod restoring;
mod scenes;
mod voyage;

use crate::fixture::*;
use case::{BEAT, Build, Case, Dice};
use play::{Clock, Path, Surface, Variant};

/// How far two paths may part, and when a case is too finely balanced to say.
struct Tolerance {
    metres: f64,
    /// A case is on a knife's edge, such as the choice of side at a corner, if starting this much to one side changes
    /// its own path by more than the tolerance.
    nudge: f64,
    /// The share of cases that may be excused so. A solver that magnifies every nudge must not pass.
    most_excused: f64,
    distance: fn(&Path, &Path) -> f64,
}

/// For variants that only round differently. Floats place a surface 15 m away to a micrometre or two, a few hundred
/// ticks add that up to 0.1 mm at worst, and sliding off a corner magnifies it. A millimetre is also the least skin.
/// Force drive's solver iterates, and leaves up to a millimetre at each contact, so it is allowed its whole skin.
fn rounding(case: &Case, _: &Path) -> Tolerance {
    let metres = if case.build == Build::ForceDriven { SKIN } else { MM };
    Tolerance { metres, nudge: 0.1 * MM, most_excused: 0.01, distance: furthest_apart }
}

/// Meeting something and leaving it are each seen up to a tick late, so paths may part by two strides of the longest
/// tick. A stride decides more cases than rounding does, such as whether a jump comes before a ledge or after.
fn two_strides(case: &Case, path: &Path) -> Tolerance {
    // A slide down a steep slope can be faster than the wish.
    let speeds = path.windows(2).map(|pair| (pair[1] - pair[0]).with_y(0.0).length() / BEAT);
    let stride = speeds.fold(case.speed, f64::max) * play::LONGEST_TICK;
    Tolerance { metres: 2.0 * stride, nudge: stride, most_excused: 0.05, distance: furthest_apart_on_the_map }
}

fn furthest_apart(a: &Path, b: &Path) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max)
}

/// Height counts only at the end, at rest: on the way, one tick can hold a whole step.
fn furthest_apart_on_the_map(a: &Path, b: &Path) -> f64 {
    let at_rest = a[a.len() - 1].distance(b[b.len() - 1]);
    a.iter().zip(b).map(|(a, b)| (a - b).with_y(0.0).length()).fold(at_rest, f64::max)
}

/// Plays every case as it is and as `vary` has it, and names all in which the paths part.
#[track_caller]
fn assert_alike(tolerance: fn(&Case, &Path) -> Tolerance, vary: impl Fn(&mut Variant, &mut Dice)) {
    let (cases, mut failed, mut excused, mut most_excused) = (Case::all(), 0, 0, 0.0);
    for case in &cases {
        let mut variant = Variant::default();
        vary(&mut variant, &mut Dice::new(case.number, "variant"));
        let (plain, varied) = (case.path(&Variant::default()), case.path(&variant));
        assert!(plain.iter().chain(&varied).all(|at| at.is_finite()), "{case}: a place is not finite");
        if cases.len() == 1 {
            println!("{case:#.4?}\n{variant:?}");
            plain.iter().zip(&varied).for_each(|(plain, varied)| println!("{plain:.4}  {varied:.4}"));
        }
        let allowed = tolerance(case, &plain);
        most_excused += allowed.most_excused;
        let apart = (allowed.distance)(&plain, &varied);
        if apart <= allowed.metres {
            continue;
        }
        let on_an_edge = [X, -X, Z, -Z].into_iter().any(|side| {
            let nudged = case.path(&Variant { nudge: side * allowed.nudge, ..Variant::default() });
            (allowed.distance)(&plain, &nudged) > allowed.metres + allowed.nudge
        });
        *if on_an_edge { &mut excused } else { &mut failed } += 1;
        let note = if on_an_edge { ", on a knife's edge" } else { "" };
        println!("{case}: {:.1} mm apart, where {:.1} are allowed{note}", apart / MM, allowed.metres / MM);
    }
    assert!(
        failed == 0 && f64::from(excused) <= most_excused,
        "of {} cases, {failed} differ, and {excused} more on a knife's edge, where {} may be",
        cases.len(),
        most_excused.floor()
    );
}

#[test]
fn the_cases_meet_their_scenery() {
    let cases = Case::all();
    let is_touched = |case: &&Case| {
        let bare = Case { blocks: case.blocks[..1].to_vec(), ..(*case).clone() };
        furthest_apart(&case.path(&Variant::default()), &bare.path(&Variant::default())) > 0.02
    };
    let touched = cases.iter().filter(is_touched).count();
    assert!(touched * 10 >= cases.len() * 9, "only {touched} of {} do", cases.len());
}

#[test]
fn turning_the_scene_and_gravity_changes_nothing() {
    assert_alike(rounding, |variant, dice| variant.turn = dice.rotation(180.0));
}

#[test]
fn mirroring_the_scene_changes_nothing() {
    assert_alike(rounding, |variant, _| variant.mirrored = true);
}

#[test]
fn distance_from_the_origin_changes_nothing() {
    // From 1 km to 100,000 km, where doubles are still 15 nm apart.
    assert_alike(rounding, |variant, dice| {
        variant.origin = dice.rotation(180.0) * X * libm::pow(10.0, dice.between(3.0, 8.0));
    });
}

#[test]
fn boxes_as_triangles_change_nothing() {
    assert_alike(rounding, |variant, _| variant.surface = Surface::Triangles);
}

#[test]
fn subdividing_triangles_changes_nothing() {
    assert_alike(rounding, |variant, dice| variant.surface = Surface::Cells(dice.between(0.15, 0.8)));
}

#[test]
fn a_lower_tick_rate_changes_little() {
    assert_alike(two_strides, |variant, _| variant.clock = Clock::Hz(30));
}

#[test]
fn a_higher_tick_rate_changes_little() {
    assert_alike(two_strides, |variant, dice| variant.clock = Clock::Hz(dice.pick(&[140, 240, 1000])));
}

#[test]
fn uneven_ticks_change_little() {
    assert_alike(two_strides, |variant, _| variant.clock = Clock::Uneven);
}
