//! The colliders and characters that something passes through.

use crate::record::{Result, room};
use std::collections::BTreeSet;
use std::sync::Arc;

/// At least what an id takes in the set.
const BYTES_IN_ID: usize = 32;

/// A set of ids, some of which may be stale. Snapshots share it until it changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ignored(Option<Arc<Ids>>);

#[derive(Clone, Debug, Default)]
struct Ids {
    set: BTreeSet<u64>,
    /// How many can be added before the stale ones are dropped.
    grace: usize,
}

impl Ignored {
    pub const NONE: &Self = &Self(None);

    /// Of at most `count` ids.
    pub fn new(count: usize, ids: impl IntoIterator<Item = u64>) -> Result<Self> {
        room::ask(format_args!("{count} things to ignore"), count, BYTES_IN_ID)?;
        Ok(ids.into_iter().collect())
    }

    #[inline(always)]
    pub fn contains(&self, id: &u64) -> bool {
        self.0.as_ref().is_some_and(|ids| ids.set.contains(id))
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |ids| ids.set.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.0.iter().flat_map(|ids| &ids.set).copied()
    }

    /// Adds or removes an id. Now and then it drops those for which `exists` is false.
    pub fn set(&mut self, id: u64, ignores: bool, exists: impl Fn(u64) -> bool) -> Result<()> {
        if self.contains(&id) == ignores {
            return Ok(());
        }
        let shared = self.0.get_or_insert_default();
        if shared.grace == 0 || Arc::strong_count(shared) > 1 {
            room::ask(
                format_args!("more than {} things to ignore", shared.set.len()),
                shared.set.len(),
                2 * BYTES_IN_ID,
            )?;
        }
        let Ids { set, grace } = Arc::make_mut(shared);
        if *grace == 0 {
            set.retain(|&id| exists(id));
            *grace = set.len() + 1;
        }
        *grace -= usize::from(ignores);
        _ = if ignores { set.insert(id) } else { set.remove(&id) };
        Ok(())
    }
}

impl FromIterator<u64> for Ignored {
    fn from_iter<I: IntoIterator<Item = u64>>(ids: I) -> Self {
        let set = BTreeSet::from_iter(ids);
        Self((!set.is_empty()).then(|| Arc::new(Ids { set, grace: 0 })))
    }
}
