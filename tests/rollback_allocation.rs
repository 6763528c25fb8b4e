//! Saving and restoring allocate nothing once warm. A program of its own, since it replaces the allocator.

#[allow(missing_docs)]
pub mod golden;

use foothold::Snapshot;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<u32> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code, reason = "an allocator has no safe interface")]
// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's contract is the system's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> u32 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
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
