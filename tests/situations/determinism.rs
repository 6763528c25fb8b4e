//! The golden scene gives one number, whatever is done to it that should not matter.

use crate::golden::{Scene, TICKS, noise};
use foothold::*;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// The undisturbed scene's hash after each tick, and the kinds of event in it.
static PLAIN: LazyLock<(Vec<u64>, BTreeSet<u32>)> = LazyLock::new(|| {
    let (mut scene, mut hashes, mut kinds) = (Scene::new(|_| ()), Vec::new(), BTreeSet::new());
    for _ in 0..TICKS {
        kinds.extend(scene.tick().iter().map(|event| event.kind));
        hashes.push(scene.hash());
    }
    (hashes, kinds)
});

#[track_caller]
fn assert_plays_alike(mut scene: Scene, mut disturb: impl FnMut(&mut Scene)) {
    while scene.ticks() < TICKS {
        disturb(&mut scene);
        scene.tick();
        assert_eq!(scene.hash(), PLAIN.0[scene.ticks() as usize - 1], "in tick {}", scene.ticks());
    }
}

#[test]
fn golden_hash_is_unchanged() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/hash.txt");
    let hash = format!("{:016x}", PLAIN.0[TICKS as usize - 1]);
    if std::env::var_os("RENEW_GOLDEN").is_some() {
        std::fs::write(path, format!("{hash}\n")).unwrap();
    }
    assert_eq!(
        hash,
        std::fs::read_to_string(path).unwrap().trim(),
        "if results were meant to change: RENEW_GOLDEN=1 cargo test --test situations golden_hash"
    );
}

#[test]
fn the_scene_has_every_kind_of_event() {
    assert!((EVENT_JUMPED..=EVENT_TRIGGER_ENTER).all(|kind| PLAIN.1.contains(&kind)), "only {:?}", PLAIN.1);
}

#[test]
fn eight_threads_change_nothing() {
    assert_plays_alike(Scene::new(|_| ()), |scene| scene.world.set_threads(8).unwrap());
}

#[test]
fn flushing_caches_at_random_changes_nothing() {
    assert_plays_alike(Scene::new(|_| ()), |scene| {
        if noise(scene.ticks().into(), 0) < 0.4 {
            scene.world.flush_caches();
        }
    });
}

#[test]
fn restoring_mid_run_changes_nothing() {
    let mut snapshot = Snapshot::default();
    assert_plays_alike(Scene::new(|_| ()), |scene| {
        // Each stretch that is wound back creates or destroys something.
        if scene.ticks() % 30 == 3 {
            scene.world.save(&mut snapshot);
            let script = scene.script.clone();
            for _ in 0..20 {
                scene.tick();
            }
            scene.world.restore(&snapshot).unwrap();
            scene.script = script;
        }
    });
}

#[test]
fn the_order_of_building_changes_nothing() {
    let shuffled = Scene::new(|items| {
        for last in 1..items.len() {
            items.swap(last, (noise(last as u64, 1) * (last + 1) as f64) as usize);
        }
    });
    assert_plays_alike(shuffled, |_| ());
}
