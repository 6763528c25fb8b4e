//! The golden scene gives one number, whatever is done to it that should not matter.

use crate::golden::{Scene, TICKS, noise};
use foothold::*;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Events, each as its kind and the mode that it names.
type Kinds = BTreeSet<(u32, u32)>;

/// The undisturbed scene's hash after each tick, the kinds of event in it with their modes, and the digest of its results.
static PLAIN: LazyLock<(Vec<u64>, Kinds, u64)> = LazyLock::new(|| {
    let (mut scene, mut hashes, mut kinds) = (Scene::new(|_| ()), Vec::new(), BTreeSet::new());
    for _ in 0..TICKS {
        kinds.extend(scene.tick().iter().map(|event| (event.kind, event.mode)));
        hashes.push(scene.hash());
    }
    (hashes, kinds, scene.results())
});

#[track_caller]
fn assert_plays_alike(mut scene: Scene, mut disturb: impl FnMut(&mut Scene)) {
    while scene.ticks() < TICKS {
        disturb(&mut scene);
        scene.tick();
        assert_eq!(scene.hash(), PLAIN.0[scene.ticks() as usize - 1], "in tick {}", scene.ticks());
    }
}

#[track_caller]
fn assert_golden(file: &str, number: u64) {
    let (path, number) = (format!("{}/tests/golden/{file}", env!("CARGO_MANIFEST_DIR")), format!("{number:016x}"));
    if std::env::var_os("RENEW_GOLDEN").is_some() {
        std::fs::write(&path, format!("{number}\n")).unwrap();
    }
    assert_eq!(
        number,
        std::fs::read_to_string(path).unwrap().trim(),
        "if results were meant to change: RENEW_GOLDEN=1 cargo test --test situations golden_hash"
    );
}

#[test]
fn golden_hash_is_unchanged() {
    assert_golden("hash.txt", PLAIN.0[TICKS as usize - 1]);
}

#[test]
fn golden_hash_of_public_results_is_unchanged() {
    assert_golden("results.txt", PLAIN.2);
}

#[test]
fn the_scene_has_every_kind_of_event_and_every_move() {
    let kinds = (EVENT_JUMPED..=EVENT_MOTION_ENDED).filter(|&kind| kind != EVENT_MODE_CHANGED).map(|kind| (kind, 0));
    let modes = (MODE_WALK..=MODE_WALL_RUN).filter(|&mode| mode != MODE_CRAWL).map(|mode| (EVENT_MODE_CHANGED, mode));
    assert!(kinds.chain(modes).all(|event| PLAIN.1.contains(&event)), "only {:?}", PLAIN.1);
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
