//! Meshes as bytes, and agents across restores and bytes.

use super::changes::two_doors;
use super::*;

/// Two rooms, a crate to jump onto, an area and a host's link.
fn furnished(stage: &mut Stage) {
    two_doors(stage);
    stage.block(v(2.0, 0.0, -6.0), v(4.5, 0.9, -3.0));
}

fn furnished_mesh(stage: &mut Stage) -> Navmesh {
    furnished(stage);
    let mesh = stage.bake();
    stage.world.set_navmesh_area(mesh, &stage.area(3, X * 2.0, DVec3::ONE, 2.0)).unwrap();
    let link = NavLink::new(4, NAV_LINK_HOST, stage.place(v(-4.0, 0.0, 7.0)), stage.place(v(4.0, 0.0, 7.0)));
    stage.world.set_navmesh_link(mesh, &link).unwrap();
    stage.finish(mesh);
    mesh
}

#[test]
fn a_loaded_mesh_serves_at_once_and_is_baked_again_only_where_the_level_differs() {
    levels().each(|stage| {
        let mesh = furnished_mesh(stage);
        let (bytes, baked) = (stage.world.save_navmesh(mesh).unwrap(), stage.finish(mesh));
        let other = &mut Stage::new(stage.setup);
        let loaded = other.world.load_navmesh(&bytes, Collider::default()).unwrap();
        let (from, to) = (v(-3.0, 0.0, -5.0), v(3.0, 0.9, -5.0));
        assert_eq!(other.way(loaded, from, to), stage.way(mesh, from, to));
        assert_eq!(other.world.save_navmesh(loaded).unwrap(), bytes);
        let [area] = other.world.navmesh_areas(loaded).unwrap().collect::<Vec<_>>()[..] else {
            panic!("it has one area")
        };
        assert_at(other.local_place(area.position), X * 2.0, MM);
        let [given, listed] = [other.rotation(LEVEL), area.rotation].map(|it| glam::Quat::from_array(it.into()));
        assert!(area.key == 3 && area.cost == 2.0 && given.dot(listed).abs() > 0.9999);

        furnished(other);
        let checked = other.finish(loaded);
        assert_eq!((checked.digest, other.world.hash()), (baked.digest, stage.world.hash()));
        other.partition(-0.6, 0.6);
        assert!(checked.work < other.finish(loaded).work / 10);
        assert!(other.way(loaded, -X * 3.0, X * 3.0).0.length > 7.0);
    });
}

#[test]
fn a_mesh_that_is_saved_half_baked_is_finished_after_loading() {
    let mut stage = plain_stage();
    furnished(&mut stage);
    let (whole, half) = (stage.bake(), stage.world.create_navmesh(&NavmeshDesc::default()).unwrap());
    while stage.world.update_navmesh(half, 3000).unwrap().progress < 1.0 {
        let loaded = stage.world.load_navmesh(&stage.world.save_navmesh(half).unwrap(), Collider::default()).unwrap();
        assert_eq!(stage.finish(loaded).digest, stage.finish(whole).digest);
    }
}

#[test]
fn a_ships_mesh_is_loaded_onto_the_ship_wherever_that_is() {
    let (mut dock, mut sea) = (plain_stage(), plain_stage());
    let hull = dock.yard(6.0, 1.0);
    let mesh = dock.bake_with(|desc| desc.platform = hull);
    let bytes = dock.world.save_navmesh(mesh).unwrap();
    let refusal = sea.world.load_navmesh(&bytes, Collider::default()).unwrap_err().to_string();
    assert!(refusal.contains("platform"), "{refusal}");

    let at = v(500.0, 20.0, -70.0);
    let hull = sea.turned_block(at - Y * 0.5, v(6.0, 0.5, 1.0), turn(Y, 90.0));
    let loaded = sea.world.load_navmesh(&bytes, hull).unwrap();
    for _ in 0..2 {
        assert_near(sea.way(loaded, at - Z * 5.0, at + Z * 5.0).0.length, 10.0, MM);
        assert_eq!(sea.nearest(loaded, at + X * 4.0, 2.0), None);
        sea.finish(loaded);
    }
}

#[test]
fn the_file_of_each_version_loads() {
    let (mut stage, path) = (plain_stage(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/navmesh-1.bin"));
    let baked = furnished_mesh(&mut stage);
    if std::env::var_os("WRITE_NEW_FORMATS").is_some() && !std::fs::exists(path).unwrap() {
        std::fs::write(path, stage.world.save_navmesh(baked).unwrap()).unwrap();
    }
    let mesh = stage.world.load_navmesh(&std::fs::read(path).unwrap(), Collider::default()).unwrap();
    assert_eq!(stage.links_on_way(mesh, v(-4.0, 0.0, 7.0), v(4.0, 0.0, 7.0)), [NAV_LINK_HOST]);
    assert_eq!(stage.world.find_navmesh_nearest(mesh, stage.place(X * 2.0), 1.0).unwrap().area, 3);
    stage.journey(mesh, v(-3.0, 0.0, -5.0), v(3.0, 0.9, -5.0));
}

#[test]
fn damaged_bytes_are_refused_or_harmless() {
    let (mut stage, mut roll) = (plain_stage(), dice(5));
    let mesh = furnished_mesh(&mut stage);
    let (bytes, hash) = (stage.world.save_navmesh(mesh).unwrap(), stage.world.hash());
    let mut level = Vec::new();
    stage.world.save_characters(&mut level);
    for (damaged, why) in [(&bytes[..bytes.len() - 1], "checksum"), (&bytes[..3], "too few"), (&level, "characters")] {
        let refusal = stage.world.load_navmesh(damaged, Collider::default()).unwrap_err();
        assert!(matches!(&refusal, Error::BadData(text) if text.contains(why)), "{refusal}");
    }
    assert_eq!(stage.world.hash(), hash);

    // With the checksum made right again, the damage reaches the reader and what uses the mesh.
    let (agent, mut refused) = (stage.spawn(-X * 3.0), 0);
    stage.head_for(agent, v(3.0, 0.9, -5.0));
    for _ in 0..1000 {
        let mut damaged = bytes[..bytes.len() - 4].to_vec();
        let at = 5 + (roll() * (damaged.len() - 5) as f64) as usize;
        damaged[at] ^= 1 << (8.0 * roll()) as u8;
        damaged.extend((xxhash_rust::xxh3::xxh3_64(&damaged) as u32).to_le_bytes());
        let Ok(loaded) = stage.world.load_navmesh(&damaged, Collider::default()).inspect_err(|_| refused += 1) else {
            continue;
        };
        let (summary, _) = stage.way(loaded, v(-3.0, 0.0, -5.0), v(3.0, 0.9, -5.0));
        assert!(summary.length.is_finite() && stage.world.navmesh_triangles(loaded).unwrap().count() < 100_000);
        _ = stage.world.set_navmesh(agent, loaded);
        stage.wait(0.05);
        stage.world.destroy_navmesh(loaded).unwrap();
    }
    assert_between(refused, 100.0, 900.0);
}

/// Six agents chase a runner through a door and onto the crate, while that door shuts behind them.
fn chase(mut between: impl FnMut(&mut Stage, Navmesh)) -> Vec<u64> {
    let mut stage = plain_stage();
    let mesh = furnished_mesh(&mut stage);
    let runner = stage.walker(mesh, v(-1.0, 0.0, -1.0));
    stage.head_for(runner, v(3.5, 0.9, -5.0));
    for index in 0..6 {
        let seeker = stage.walker(mesh, v(-4.0, 0.0, f64::from(index) - 6.0));
        stage.world.set_goal(seeker, &Goal::of(if index == 5 { GOAL_FLEE } else { GOAL_SEEK }, runner)).unwrap();
    }
    let hashes: Vec<u64> = (0..300)
        .map(|tick| {
            if tick == 100 {
                stage.partition(-0.6, 0.6);
            }
            stage.world.update_navmesh(mesh, 1000).unwrap();
            stage.world.tick(1.0 / 60.0).unwrap();
            between(&mut stage, mesh);
            stage.world.hash()
        })
        .collect();
    assert!(stage.at(runner).y > 0.85);
    hashes
}

#[test]
fn a_chase_is_the_same_across_restores_bytes_and_threads() {
    let (plain, mut snapshot, mut bytes) = (chase(|_, _| ()), Snapshot::default(), Vec::new());
    let rolled_back = chase(|stage, mesh| {
        stage.world.save(&mut snapshot);
        stage.world.update_navmesh(mesh, 2000).unwrap();
        stage.world.tick(0.3).unwrap();
        stage.world.restore(&snapshot).unwrap();
    });
    assert!(rolled_back == plain);
    let sent = chase(|stage, _| {
        stage.world.save_characters(&mut bytes);
        stage.world.load_characters(&bytes).unwrap();
        stage.world.flush_caches();
    });
    assert!(sent == plain);
    assert!(chase(|stage, _| stage.world.set_threads(3).unwrap()) == plain);
}
