//! Levels that change.

use super::*;

/// Two rooms with a door 1.2 m wide at the origin, and another 6 m along.
pub(super) fn two_doors(stage: &mut Stage) {
    stage.yard(5.0, 8.0);
    [(-8.0, -0.6), (0.6, 5.4), (6.6, 8.0)].into_iter().for_each(|(from, to)| _ = stage.partition(from, to));
}

fn is_open(stage: &mut Stage, mesh: Navmesh) -> bool {
    let summary = stage.way(mesh, -X * 3.0, X * 3.0).0;
    assert_eq!(summary.outcome, SEARCH_FOUND);
    summary.length < 7.0
}

#[test]
fn baking_again_round_changes_gives_what_a_whole_bake_does() {
    for seed in 0..3 {
        let (mut stage, mut roll) = (plain_stage(), dice(100 + seed));
        let junk = junkyard(&mut stage, seed, 40);
        let mesh = stage.bake();
        for (index, &piece) in junk.iter().enumerate().take(12) {
            match index % 3 {
                0 => stage.world.destroy_collider(piece).unwrap(),
                1 => stage.flag(piece, COLLIDER_DISABLED),
                _ => stage.change_collider(piece, |desc| desc.position.x = 20.0 * roll() - 10.0),
            }
            // Each change comes in the middle of the work on the last.
            stage.world.update_navmesh(mesh, (20_000.0 * roll() * roll()) as u32).unwrap();
        }
        stage.finish(mesh);
        // This one only touches the border that a tile is sampled with.
        stage.block(v(7.0, 0.0, -4.0), v(7.5, 0.7, -3.0));
        let fresh = stage.bake();
        let (mended, fresh_status) = (stage.finish(mesh), stage.finish(fresh));
        assert_eq!(
            (mended.digest, mended.polygons, mended.links),
            (fresh_status.digest, fresh_status.polygons, fresh_status.links)
        );
        for _ in 0..50 {
            let [from, to] = [(); 2].map(|()| v(24.0 * roll() - 12.0, 0.0, 24.0 * roll() - 12.0));
            assert_eq!(stage.way(mesh, from, to), stage.way(fresh, from, to));
        }
    }
}

#[test]
fn a_change_costs_the_same_in_a_level_of_any_size() {
    let work = [20.0, 200.0].map(|half| {
        let mut stage = plain_stage();
        stage.yard(half, half);
        let mesh = stage.bake();
        assert_eq!(stage.finish(mesh).work, 0);
        stage.block(v(2.0, 0.0, 2.0), v(3.0, 1.0, 3.0));
        assert_eq!(stage.world.update_navmesh(mesh, 0).unwrap().waiting_tiles, 1);
        stage.finish(mesh).work
    });
    assert_eq!(work[0], work[1]);
}

#[test]
fn a_door_counts_however_it_is_shut() {
    levels().each(|stage| {
        two_doors(stage);
        let mesh = stage.bake();
        let door = stage.partition(-0.6, 0.6);
        let expect = |stage: &mut Stage, open| {
            stage.finish(mesh);
            assert_eq!(is_open(stage, mesh), open);
            stage.wait(0.5);
        };
        expect(stage, false);
        stage.flag(door, COLLIDER_DISABLED);
        expect(stage, true);
        stage.change_collider(door, |desc| desc.flags = 0);
        expect(stage, false);
        stage.pose(door, Y * 4.5, LEVEL);
        expect(stage, true);
        stage.pose(door, Y * 1.5, LEVEL);
        expect(stage, false);
        stage.world.destroy_collider(door).unwrap();
        expect(stage, true);
    });
}

#[test]
fn what_keeps_moving_is_left_out_until_it_rests() {
    runs().by(Drive::Tick).up(Up::Y).made_of(MadeOf::Solids).each(|stage| {
        two_doors(stage);
        let (door, mut work) = (stage.partition(-0.6, 0.6), 0);
        let mesh = stage.bake();
        drive(
            stage,
            door,
            2.0,
            |time| (v(0.0, 1.5 + 0.2 * time, 0.0), LEVEL),
            |stage, time| {
                let status = stage.finish(mesh);
                work += if time > 0.2 { status.work } else { 0 };
            },
        );
        assert!(work == 0 && is_open(stage, mesh));
        stage.run(0.3, |stage| _ = stage.finish(mesh));
        assert!(!is_open(stage, mesh));
    });
}

#[test]
fn new_heights_are_baked_where_they_are() {
    let (mut stage, mut desc) = (plain_stage(), HeightfieldDesc::default());
    (desc.columns, desc.rows) = (257, 257);
    let field = stage.add(&Shape::heightfield(&desc, &[0.0; 257 * 257], &[]).unwrap(), ZERO, LEVEL, |_| ());
    let mesh = stage.bake();
    stage.world.set_heights(field, [31; 2], [3; 2], &[-4.0; 9]).unwrap();
    let status = stage.world.update_navmesh(mesh, 0).unwrap();
    assert_between(status.waiting_tiles, 1.0, f64::from(status.tiles) / 8.0);
    stage.finish(mesh);
    assert_at(stage.nearest(mesh, v(32.0, -4.0, 32.0), 1.0).unwrap(), v(32.0, -4.0, 32.0), CELL);
}

#[test]
fn an_area_costs_more_or_is_closed_at_once() {
    levels().each(|stage| {
        two_doors(stage);
        let (mesh, mut area) = (stage.bake(), stage.area(9, ZERO, v(0.4, 0.0, 1.0), 5.0));
        stage.world.set_navmesh_area(mesh, &area).unwrap();
        stage.finish(mesh);
        assert_eq!(stage.world.find_navmesh_nearest(mesh, stage.place(ZERO), 1.0).unwrap().area, 9);
        // It is grown by a cell each way.
        assert_near(stage.way(mesh, -X * 3.0, X * 3.0).0.cost, 6.0 + 5.0 * 1.0, 5.0 * 2.0 * CELL);
        for (cost, flags, open) in [(20.0, 0, false), (0.0, 0, true), (0.0, NAV_AREA_CLOSED, false)] {
            (area.cost, area.flags) = (cost, flags);
            stage.world.set_navmesh_area(mesh, &area).unwrap();
            assert_eq!(is_open(stage, mesh), open);
        }
        stage.finish(mesh);
        assert!(!is_open(stage, mesh), "a link leads through it");
        stage.world.remove_navmesh_area(mesh, 9).unwrap();
        assert!(is_open(stage, mesh));
        assert!(stage.world.remove_navmesh_area(mesh, 9).is_err());
    });
}

#[test]
fn a_restore_brings_back_the_mesh_and_its_unfinished_work() {
    let (mut stage, mut snapshot) = (plain_stage(), Snapshot::default());
    two_doors(&mut stage);
    let mesh = stage.bake();
    let open = stage.world.hash();
    let door = stage.partition(-0.6, 0.6);
    stage.world.update_navmesh(mesh, 1500).unwrap();
    stage.world.save(&mut snapshot);
    let rest = |stage: &mut Stage| {
        (0..100).map(|_| (stage.world.update_navmesh(mesh, 300).unwrap(), stage.world.hash())).collect::<Vec<_>>()
    };
    let first = rest(&mut stage);
    assert!(
        first[0].0.progress < 1.0 && first[99].0.progress == 1.0 && first[0].1 != first[99].1 && first[0].1 != open
    );
    stage.world.destroy_collider(door).unwrap();
    stage.finish(mesh);
    stage.world.destroy_navmesh(mesh).unwrap();
    stage.world.restore(&snapshot).unwrap();
    assert_eq!(rest(&mut stage), first);
}
