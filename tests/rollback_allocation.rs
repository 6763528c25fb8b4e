//! Saving and restoring allocate nothing once warm. A program of its own, since it replaces the allocator.

mod counting;
#[allow(missing_docs)]
pub mod golden;

use foothold::Snapshot;

fn allocations(work: impl FnOnce()) -> u64 {
    let before = counting::allocations();
    work();
    counting::allocations() - before
}

#[test]
fn rollback_allocates_nothing_once_warm() {
    let mut scene = golden::Scene::new(|_| ());
    let (mut start, mut rolling) = (Snapshot::default(), Snapshot::default());
    // From here, the scene destroys a collider and a character, and creates others.
    (0..65).for_each(|_| drop(scene.tick()));
    scene.world.save(&mut start);
    let script = scene.script.clone();
    let mut lap = || {
        let mut count = 0;
        for _ in 0..80 {
            scene.tick();
            count += allocations(|| scene.world.save(&mut rolling));
            if scene.ticks().is_multiple_of(8) {
                count += allocations(|| scene.world.restore(&start).unwrap());
                count += allocations(|| scene.world.restore(&rolling).unwrap());
            }
        }
        scene.script = script.clone();
        count + allocations(|| scene.world.restore(&start).unwrap())
    };
    assert!(lap() > 0, "a cold snapshot must allocate");
    lap();
    assert_eq!(lap(), 0);
}
