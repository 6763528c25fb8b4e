//! Keeping a graph up to date, and storing it. Graphs are compared by their bytes, which hold all of them.

use super::*;

fn bytes_of_a_full_build(stage: &mut Stage) -> Vec<u8> {
    let graph = hall_graph(stage);
    let bytes = stage.world.save_graph(graph).unwrap();
    stage.world.destroy_graph(graph).unwrap();
    bytes
}

#[test]
fn a_local_rebuild_gives_the_graph_of_a_full_build() {
    let mut dice = Dice(13);
    layouts().each(|stage| {
        hall(stage);
        let (graph, mut added) = (hall_graph(stage), Vec::new());
        for round in 0..8 {
            edit(stage, &mut dice, &mut added);
            if round % 2 == 1 {
                // Another change comes while this one is half done.
                stage.world.update_graph(graph, dice.between(50.0, 900.0) as u32).unwrap();
                edit(stage, &mut dice, &mut added);
            }
            let status = stage.world.update_graph(graph, u32::MAX).unwrap();
            assert!(stage.world.save_graph(graph).unwrap() == bytes_of_a_full_build(stage), "round {round}");
            assert_eq!(stage.world.graph_points(graph).unwrap().count() as u32, status.points);
            assert_eq!(
                stage.world.graph_links(graph).unwrap().count() as u32,
                status.crawl_links + status.launch_links
            );
        }
    });
}

#[test]
fn the_work_of_a_rebuild_does_not_grow_with_the_level() {
    let work = |half: f64| {
        let stage = &mut Stage::new(Setup::default());
        stage.block(v(-half, -1.0, -half), v(half, 0.0, half));
        let graph = built_graph(stage, |desc| desc.launch_range = 5.0);
        stage.block(ZERO, DVec3::ONE);
        stage.world.update_graph(graph, u32::MAX).unwrap().work
    };
    assert_eq!(work(20.0), work(40.0));
}

#[test]
fn a_build_can_be_spread_out_and_cancelled() {
    let stage = &mut Stage::new(Setup::default());
    hall(stage);
    let graph = hall_graph(stage);
    let before: Vec<_> = stage.world.graph_links(graph).unwrap().collect();
    stage.block(v(1.0, 0.0, 3.0), v(8.0, 1.0, 4.0));
    assert_eq!(stage.world.update_graph(graph, 0).unwrap().progress, 0.0);
    assert_between(stage.world.update_graph(graph, 1000).unwrap().progress, 0.01, 0.99);
    assert!(stage.world.save_graph(graph).unwrap_err().to_string().contains("update it"));
    stage.world.cancel_graph_update(graph).unwrap();
    assert_eq!(stage.world.update_graph(graph, 0).unwrap().progress, 0.0);

    let mut progress = 0.0;
    while progress < 1.0 {
        assert!(stage.world.graph_links(graph).unwrap().eq(before.iter().copied()));
        let status = stage.world.update_graph(graph, 100).unwrap();
        assert!(status.progress >= progress && status.work < 250, "{status:?}");
        progress = status.progress;
    }
    assert!(stage.world.save_graph(graph).unwrap() == bytes_of_a_full_build(stage));
}

#[test]
fn a_build_goes_on_from_a_snapshot_of_any_slice() {
    let (stage, mut snapshot) = (&mut Stage::new(Setup::default()), Snapshot::default());
    hall(stage);
    let graph = hall_graph(stage);
    stage.block(v(1.0, 0.0, 3.0), v(8.0, 1.0, 4.0));
    loop {
        stage.world.save(&mut snapshot);
        let first = stage.world.update_graph(graph, 200).unwrap();
        stage.world.update_graph(graph, 500).unwrap();
        stage.world.restore(&snapshot).unwrap();
        assert_eq!(stage.world.update_graph(graph, 200).unwrap(), first);
        if first.progress == 1.0 {
            break;
        }
    }
    assert!(stage.world.save_graph(graph).unwrap() == bytes_of_a_full_build(stage));
}

#[test]
fn a_restore_brings_back_the_graph() {
    let (stage, mut snapshot) = (&mut Stage::new(Setup::default()), Snapshot::default());
    hall(stage);
    let graph = hall_graph(stage);
    let before = stage.world.save_graph(graph).unwrap();
    stage.world.save(&mut snapshot);
    stage.block(ZERO, DVec3::splat(2.0));
    stage.world.update_graph(graph, u32::MAX).unwrap();
    stage.world.destroy_graph(graph).unwrap();
    stage.world.restore(&snapshot).unwrap();
    assert!(stage.world.save_graph(graph).unwrap() == before);
}

#[test]
fn a_loaded_graph_is_the_same_and_can_be_rebuilt() {
    let [baker, stage] = &mut [(); 2].map(|()| Stage::new(Setup::default()));
    hall(baker);
    let bytes = bytes_of_a_full_build(baker);
    // It takes a key, so that all the others differ from the baker's.
    stage.add(&Shape::plane(), ZERO, DQuat::IDENTITY, |desc| desc.flags = COLLIDER_TRIGGER);
    hall(stage);
    let graph = stage.world.load_graph(&bytes).unwrap();
    assert_eq!(stage.world.update_graph(graph, u32::MAX).unwrap().work, 0);
    assert!(stage.world.save_graph(graph).unwrap() == bytes);
    stage.block(ZERO, DVec3::splat(2.0));
    stage.world.update_graph(graph, u32::MAX).unwrap();
    assert!(stage.world.save_graph(graph).unwrap() == bytes_of_a_full_build(stage));
}

#[test]
fn damaged_bytes_and_other_geometry_are_named() {
    let stage = &mut Stage::new(Setup::default());
    let block = stage.block(ZERO, DVec3::ONE);
    let graph = built_graph(stage, |_| ());
    let bytes = stage.world.save_graph(graph).unwrap();
    let refusal = |stage: &mut Stage, bytes: &[u8]| match stage.world.load_graph(bytes) {
        Err(Error::BadData(why)) => why,
        other => panic!("{other:?}"),
    };
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        let expected = ["not a surface graph", "format version", "damaged"][(at / 4).min(2)];
        assert!(refusal(stage, &changed).contains(expected));
        assert!(refusal(stage, &bytes[..at]).contains(if at < 4 { "not a surface graph" } else { "damaged" }));

        // With a checksum to match, it may load, but nothing may panic.
        if let Ok(loaded) = stage.world.load_graph(&resealed(changed)) {
            let [from, to] = [-0.3, 1.3].map(|y| Position::new(0.5, y, 0.5));
            stage.world.find_path(loaded, from, to, &PathDesc::default()).unwrap();
            stage.world.destroy_graph(loaded).unwrap();
        }
    }
    stage.change_collider(block, |desc| desc.position.x += 0.01);
    assert!(refusal(stage, &bytes).contains("baked for other geometry: a collider differs"));
    stage.floor();
    assert!(refusal(stage, &bytes).contains("it knew 1 colliders, and this world has 2"));
}

#[test]
fn an_up_that_is_a_little_too_long_is_refused() {
    const UP_Y: usize = 112;
    let stage = &mut Stage::new(Setup::default());
    stage.block(ZERO, DVec3::ONE);
    let graph = built_graph(stage, |_| ());
    let mut bytes = stage.world.save_graph(graph).unwrap();
    assert_eq!(bytes[UP_Y..][..4], 1_f32.to_le_bytes());
    bytes[UP_Y..][..4].copy_from_slice(&1.00006_f32.to_le_bytes());
    let loaded = stage.world.load_graph(&resealed(bytes));
    assert!(matches!(&loaded, Err(Error::BadData(why)) if why.contains("its up")), "{loaded:?}");
}

#[test]
fn a_graph_built_under_the_faintest_gravity_loads() {
    for strength in [1e-19, 1e-21, 3e-23, 1e-30, 1e-44] {
        let stage = &mut Stage::new(Setup::default());
        stage.world.set_gravity(Vec3::new(strength, -2.0 * strength, 0.0)).unwrap();
        stage.block(ZERO, DVec3::ONE);
        let graph = built_graph(stage, |_| ());
        let bytes = stage.world.save_graph(graph).unwrap();
        let loaded = stage.world.load_graph(&bytes).unwrap();
        assert!(stage.world.save_graph(loaded).unwrap() == bytes, "{strength}");
    }
}

fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (body, sum) = bytes.split_last_chunk_mut::<8>().unwrap();
    *sum = xxhash_rust::xxh3::xxh3_64(body).to_le_bytes();
    bytes
}

/// The graph of two blocks far apart, with one number in its first point's links replaced by the index of its last
/// point, which is on the block returned. `place` gives that number's offset from the count of crawl links.
fn with_a_link_sent_far(stage: &mut Stage, place: fn(usize) -> usize) -> (Result<Graph>, Collider) {
    const FIRST_CRAWL_COUNT: usize = 200;
    stage.block(ZERO, DVec3::ONE);
    let far = stage.block(DVec3::new(60.0, 0.0, 0.0), DVec3::new(61.0, 1.0, 1.0));
    let graph = built_graph(stage, |_| ());
    let last = stage.world.graph_points(graph).unwrap().count() as u32 - 1;
    let mut bytes = stage.world.save_graph(graph).unwrap();
    let at = FIRST_CRAWL_COUNT + place(bytes[FIRST_CRAWL_COUNT].into());
    bytes[at..at + 4].copy_from_slice(&last.to_le_bytes());
    (stage.world.load_graph(&resealed(bytes)), far)
}

#[test]
fn a_crawl_link_without_a_way_back_is_refused() {
    let (loaded, _) = with_a_link_sent_far(&mut Stage::new(Setup::default()), |crawls| 4 + 8 * (crawls - 1));
    assert!(matches!(&loaded, Err(Error::BadData(why)) if why.contains("no twin")), "{loaded:?}");
}

#[test]
fn a_loaded_launch_goes_with_the_point_that_it_leads_to() {
    let stage = &mut Stage::new(Setup::default());
    let (loaded, far) = with_a_link_sent_far(stage, |crawls| 4 + 8 * crawls);
    let graph = loaded.unwrap();
    assert_eq!(stage.world.update_graph(graph, 0).unwrap().launch_links, 1);
    stage.world.destroy_collider(far).unwrap();
    assert_eq!(stage.world.update_graph(graph, u32::MAX).unwrap().launch_links, 0);
    assert!(stage.world.graph_links(graph).unwrap().all(|link| link.kind == LINK_CRAWL));
}
