//! Saving and restoring, for rollback.

use super::guard::guard;
use super::handle::{SNAPSHOTS, Snapshot, WORLDS, World};
use super::pointer::Out;
use super::status::Status;

/// Creates an empty snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_snapshot_create(snapshot: *mut Snapshot) -> Status {
    guard(|| {
        let snapshot = Out::new("snapshot", snapshot)?;
        snapshot.set(Snapshot { id: SNAPSHOTS.insert(crate::Snapshot::default())? });
        Ok(())
    })
}

/// Destroys a snapshot. Destroying the world that it holds does not.
#[unsafe(no_mangle)]
pub extern "C" fn fh_snapshot_destroy(snapshot: Snapshot) -> Status {
    guard(|| SNAPSHOTS.remove(snapshot.id))
}

/// Saves the world's state over what the snapshot held. Geometry is shared, not copied.
#[unsafe(no_mangle)]
pub extern "C" fn fh_world_save(world: World, snapshot: Snapshot) -> Status {
    guard(|| WORLDS.with(world.id, |world| SNAPSHOTS.with(snapshot.id, |snapshot| world.try_save(snapshot))))
}

/// Puts back a state that this world saved. The handles that were alive at the save are alive again, and
/// those made since are stale. A snapshot can be restored any number of times.
#[unsafe(no_mangle)]
pub extern "C" fn fh_world_restore(world: World, snapshot: Snapshot) -> Status {
    guard(|| WORLDS.with(world.id, |world| SNAPSHOTS.with(snapshot.id, |snapshot| world.restore(snapshot))))
}
