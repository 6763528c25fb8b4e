//! Slots in the order of their keys. Unlike a `BTreeMap`, it can be copied over another without allocating.

use crate::record::room;
use arrayvec::ArrayVec;

const PAGE: usize = 64;

type Page = ArrayVec<(u64, u32), PAGE>;

#[derive(Debug, Default)]
pub(super) struct Keys {
    /// Each is sorted.
    pages: Vec<Page>,
    /// The pages in use, in order, each with the least key that belongs in it. The first takes lesser keys too.
    order: Vec<(u64, usize)>,
    spare: Vec<usize>,
    count: usize,
}

impl Keys {
    pub fn len(&self) -> usize {
        self.count
    }

    /// Where in `order` the key belongs.
    fn rank(&self, key: u64) -> usize {
        self.order.get(1..).map_or(0, |later| later.partition_point(|&(least, _)| least <= key))
    }

    pub fn get(&self, key: u64) -> Option<u32> {
        let page = &self.pages[self.order.get(self.rank(key))?.1];
        page.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| page[at].1)
    }

    /// The key is not in use.
    pub fn insert(&mut self, key: u64, slot: u32) {
        let rank = self.rank(key);
        match self.order.get(rank) {
            None => self.add_page(0, key, Page::new()),
            Some(&(_, page)) if self.pages[page].is_full() => {
                // Automatic keys only rise, and would leave every page half empty.
                let is_last = rank + 1 == self.order.len() && self.pages[page][PAGE - 1].0 < key;
                let upper: Page = self.pages[page].drain(if is_last { PAGE } else { PAGE / 2 }..).collect();
                self.add_page(rank + 1, upper.first().map_or(key, |entry| entry.0), upper);
            }
            Some(_) => {}
        }
        let page = self.order[self.rank(key)].1;
        let page = &mut self.pages[page];
        page.insert(page.partition_point(|entry| entry.0 < key), (key, slot));
        self.count += 1;
    }

    fn add_page(&mut self, rank: usize, least: u64, entries: Page) {
        let page = self.spare.pop().unwrap_or_else(|| {
            self.pages.push(Page::new());
            self.pages.len() - 1
        });
        self.pages[page] = entries;
        self.order.insert(rank, (least, page));
    }

    /// The key is in use.
    pub fn remove(&mut self, key: u64) {
        let rank = self.rank(key);
        let page = &mut self.pages[self.order[rank].1];
        page.retain(|entry| entry.0 != key);
        if page.is_empty() {
            self.spare.push(self.order.remove(rank).1);
        }
        self.count -= 1;
    }

    pub fn slots(&self) -> impl Iterator<Item = u32> + Clone {
        self.order.iter().flat_map(|&(_, page)| self.pages[page].iter().map(|entry| entry.1))
    }

    pub fn growth(&self, other: &Self) -> usize {
        room::growth(&self.pages, &other.pages) + room::growth(&self.order, &other.order)
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.pages.clone_from(&other.pages);
        self.order.clone_from(&other.order);
        self.spare.clone_from(&other.spare);
        self.count = other.count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn it_agrees_with_a_sorted_map() {
        let (mut keys, mut map) = (Keys::default(), BTreeMap::new());
        for step in 0..40_000_u32 {
            let key = xxhash_rust::xxh3::xxh3_64(&step.to_le_bytes()) % 1000;
            assert_eq!(keys.get(key), map.get(&key).copied());
            // It fills and drains by turns, so that pages are split, emptied and used again.
            let filling = step / 8000 % 2 == 0;
            if filling && !map.contains_key(&key) {
                map.insert(key, step);
                keys.insert(key, step);
            } else if !filling && map.remove(&key).is_some() {
                keys.remove(key);
            }
            assert!(step % 50 != 0 || (keys.len() == map.len() && keys.slots().eq(map.values().copied())));
        }
    }
}
