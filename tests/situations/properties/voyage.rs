//! Nobody aboard can tell that the whole scene moves at a steady velocity.

use super::case::{BEAT, Build, Case, Dice};
use crate::fixture::*;

const FASTEST: f64 = 200.0;
/// Metres, and metres per second in a velocity or an event's value. Only rounding differs, but in the air a velocity
/// is a float in the world's frame, whose steps are 0.015 mm/s at the top speed.
const METRES: f64 = MM;
const SPEED: f64 = 0.02;
/// A case is on a knife's edge if it changes as much at rest, when it starts this far to one side along other axes.
const NUDGE: f64 = 0.1 * MM;
const MOST_EXCUSED: f64 = 0.025;
/// A shape has corners, and which side of one a neighbour passes is such an edge too.
const MOST_EXCUSED_SHAPES: f64 = 0.1;

/// What the case's character does besides walking and jumping.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Activity {
    None,
    Crouch,
    Crowd,
    Steer,
    Crawl,
}

/// A character after a tick, as the scene sees it.
#[derive(Debug)]
struct Sight {
    at: DVec3,
    velocity: DVec3,
    flags: u32,
    height: f32,
    /// Each with the key of its collider, and its value.
    events: Vec<(u32, u64, f32)>,
}

impl Sight {
    fn agrees_with(&self, other: &Self, nudge: f64) -> bool {
        let same = |(a, b): (&(u32, u64, f32), &(u32, u64, f32))| {
            (a.0, a.1) == (b.0, b.1) && f64::from(a.2 - b.2).abs() <= SPEED
        };
        self.at.distance(other.at) <= METRES + nudge
            && self.velocity.distance(other.velocity) <= SPEED
            && (self.flags, self.height, self.events.len()) == (other.flags, other.height, other.events.len())
            && self.events.iter().zip(&other.events).all(same)
    }
}

struct Voyage {
    stage: Stage,
    parts: Vec<(Collider, DVec3, DQuat)>,
    crew: Vec<Character>,
}

impl Voyage {
    fn new(case: &Case, activity: Activity, nudge: DVec3) -> Self {
        let dice = &mut Dice::new(case.number, "ship");
        let (made_of, hz) = (dice.pick(&[MadeOf::Solids, MadeOf::Triangles]), dice.pick(&[30, 60, 120]));
        let most_degrees = dice.pick(&[0.0, 0.0, 180.0]);
        let axes = dice.rotation(most_degrees) * DQuat::from_scaled_axis(nudge / NUDGE * 0.3);
        let stage = Stage::turned(Setup { made_of, hz, drive: case.drive, ..Setup::default() }, axes);
        let mut this = Self { stage, parts: Vec::new(), crew: Vec::new() };
        for block in &case.blocks {
            this.build(block.centre, block.half, block.rotation);
        }
        for half in [v(0.01, 3.0, 3.0), v(0.4, 0.3, 2.0)] {
            let trigger = this.build(v(dice.between(0.4, 2.0), 0.0, 0.0), half, dice.rotation(30.0));
            this.stage.flag(trigger, COLLIDER_TRIGGER);
        }
        if activity == Activity::Crouch {
            this.build(v(dice.between(0.9, 1.4), dice.between(1.4, 1.7), 0.0), v(0.5, 0.1, 3.0), DQuat::IDENTITY);
        }
        let others = if matches!(activity, Activity::Crowd | Activity::Steer) { 3 } else { 0 };
        let tail = if case.body.is_some() { 0.5 } else { 0.0 };
        for index in 0..=others {
            let on = if index == 0 { nudge } else { v(-0.7 * f64::from(index) - tail, 0.0, dice.between(-0.3, 0.3)) };
            let flags = case.flags() | CHARACTER_EVENTS | dice.pick(&[0, CHARACTER_SHOVE]);
            this.crew.push(this.stage.spawn_with(on, |desc| desc.flags = flags));
        }
        if !matches!(activity, Activity::Crouch | Activity::Crawl) {
            case.embody(&mut this.stage, this.crew[0], nudge);
        }
        let (hero, world) = (this.crew[0], &mut this.stage.world);
        if activity == Activity::Crawl {
            world.start_crawling(hero, &CrawlerDesc::default()).unwrap();
            world.move_character(hero, Vec3::default(), 0.0).unwrap();
        } else if activity == Activity::Steer {
            let mut desc = SteeringDesc::default();
            desc.feeler_mode = FEELERS_SMOOTH;
            this.crew.iter().for_each(|&each| world.set_steering(each, Some(&desc)).unwrap());
        }
        this
    }

    fn build(&mut self, centre: DVec3, half: DVec3, rotation: DQuat) -> Collider {
        self.parts.push((self.stage.turned_block(centre, half, rotation), centre, rotation));
        self.parts[self.parts.len() - 1].0
    }

    /// What the host does at a beat. The scene has just been posed, and the characters have not yet moved.
    fn direct(&mut self, case: &Case, activity: Activity, beat: usize) {
        let Self { stage, crew, parts } = self;
        let (hero, order) = (crew[0], case.orders[beat]);
        for (index, &each) in crew.iter().enumerate() {
            stage.walk(each, order.wish * (1.0 + 0.2 * index as f64));
            if case.orders[beat.saturating_sub(2 * index)].jump && activity != Activity::Crawl {
                stage.jump(each);
            }
        }
        match (activity, beat) {
            (Activity::Crouch, _) => {
                stage
                    .world
                    .resize(hero, RADIUS as f32, if beat.is_multiple_of(4) { 1.0 } else { HEIGHT as f32 })
                    .unwrap();
            }
            (Activity::Crawl, 12) => drop(stage.world.launch(hero, stage.vector(v(-2.0, -0.3, 1.0))).unwrap()),
            (Activity::Crawl, 20) if case.orders.iter().any(|order| order.jump) => stage.world.let_go(hero).unwrap(),
            (Activity::Steer, 1) if case.drive == Drive::Tick => {
                let path = [v(2.0, 0.0, 1.0), v(5.0, 0.0, -1.0)].map(|place| stage.place(place));
                stage.world.set_path(hero, &path, 0).unwrap();
                stage.world.attach_goal(hero, parts[0].0).unwrap();
                let mut goal = Goal::default();
                (goal.kind, goal.character) = (GOAL_ARRIVE, hero);
                stage.world.set_goal(crew[3], &goal).unwrap();
            }
            _ => {}
        }
    }

    fn play(mut self, case: &Case, activity: Activity, velocity: DVec3) -> Vec<Sight> {
        let (mut sights, ticks) = (Vec::new(), self.stage.ticks_in(BEAT) as usize);
        let step = self.stage.place(velocity * self.stage.dt);
        for tick in 0..ticks * case.orders.len() {
            self.stage.origin += DVec3::from_array(step.into());
            for &(part, centre, rotation) in self.parts.iter().filter(|_| velocity != ZERO) {
                self.stage.pose(part, centre, rotation);
            }
            if tick % ticks == 0 {
                self.direct(case, activity, tick / ticks);
            }
            self.stage.tick();
            let (events, stage) = (self.stage.events(), &self.stage);
            let key = |event: &Event| stage.world.collider_desc(event.collider).map_or(0, |desc| desc.key);
            sights.extend(self.crew.iter().map(|&each| {
                let (seen, own) = (stage.see(each), events.iter().filter(|event| event.character == each));
                assert_at(stage.local_vector(seen.state.frame_velocity), velocity, SPEED);
                Sight {
                    at: seen.at,
                    velocity: seen.velocity - if seen.grounded { ZERO } else { velocity },
                    flags: seen.state.flags,
                    height: stage.world.character_desc(each).unwrap().height,
                    events: own.map(|event| (event.kind, key(event), event.value)).collect(),
                }
            }));
        }
        sights
    }
}

#[track_caller]
fn assert_unnoticed(activity: Activity) {
    // Force-driven characters meet one another in the rigid-body solver, and do not crawl.
    let is_exact = matches!(activity, Activity::None | Activity::Crouch);
    let cases: Vec<_> = Case::all().into_iter().filter(|case| is_exact || case.build != Build::ForceDriven).collect();
    let (mut failed, mut excused, mut events) = (0.0, [0.0; 2], 0);
    for case in &cases {
        let dice = &mut Dice::new(case.number, "velocity");
        let velocity = dice.rotation(180.0) * dice.pick(&[X, Y, -Y]) * FASTEST / dice.pick(&[1.0, 1.0, 3.0, 20.0]);
        let play = |velocity, nudge| Voyage::new(case, activity, nudge).play(case, activity, velocity);
        let (still, moving) = (play(ZERO, ZERO), play(velocity, ZERO));
        events += still.iter().flat_map(|sight| &sight.events).filter(|event| event.0 == EVENT_TRIGGER_ENTER).count();
        if cases.len() == 1 {
            still.iter().zip(&moving).for_each(|(still, moving)| println!("{still:.6?}\n{moving:.6?}\n"));
        }
        let parting = |other: &[Sight], nudge| still.iter().zip(other).position(|(a, b)| !a.agrees_with(b, nudge));
        let Some(index) = parting(&moving, 0.0) else { continue };
        let on_an_edge = [X, -X, Z, -Z].into_iter().any(|side| parting(&play(ZERO, side * NUDGE), NUDGE).is_some());
        *if on_an_edge { &mut excused[usize::from(case.body.is_some())] } else { &mut failed } += 1.0;
        let note = if on_an_edge { ", on a knife's edge" } else { "" };
        println!("{case} at {velocity:.1}{note}, sight {index}:\n  {:.5?}\n  {:.5?}", still[index], moving[index]);
    }
    assert!(events >= cases.len(), "only {events} triggers were entered");
    let shaped = cases.iter().filter(|case| case.body.is_some()).count();
    let most = [MOST_EXCUSED * (cases.len() - shaped) as f64, MOST_EXCUSED_SHAPES * shaped as f64];
    assert!(
        failed == 0.0 && excused[0] <= most[0] && excused[1] <= most[1],
        "of {} cases, {failed} differ, and {excused:?} more, of capsules and of shapes, on a knife's edge",
        cases.len()
    );
}

#[test]
fn a_steady_velocity_changes_nothing_for_a_walker() {
    assert_unnoticed(Activity::None);
}

#[test]
fn a_steady_velocity_changes_nothing_for_one_who_crouches() {
    assert_unnoticed(Activity::Crouch);
}

#[test]
fn a_steady_velocity_changes_nothing_for_a_crowd() {
    assert_unnoticed(Activity::Crowd);
}

#[test]
fn a_steady_velocity_changes_nothing_for_steering() {
    assert_unnoticed(Activity::Steer);
}

#[test]
fn a_steady_velocity_changes_nothing_for_a_crawler() {
    assert_unnoticed(Activity::Crawl);
}
