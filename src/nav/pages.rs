//! A list whose copies share all but the pages in which they differ.

use crate::record::Result;
use crate::record::room::{self, Allowance};
use std::ops::Index;
use std::sync::Arc;

const PAGE: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Pages<T> {
    pages: Vec<Arc<[T; PAGE]>>,
    len: usize,
}

impl<T: Clone + Default> Pages<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self[index])
    }

    /// `bytes` is the most that a copy of an item takes.
    pub fn get_mut(&mut self, index: usize, bytes: usize, allowance: &mut Allowance) -> Result<&mut T> {
        let page = &mut self.pages[index / PAGE];
        if Arc::strong_count(page) > 1 {
            allowance.take("the surface graph", PAGE, bytes)?;
        }
        Ok(&mut Arc::make_mut(page)[index % PAGE])
    }

    /// Adds a default item, and returns its index.
    pub fn grow(&mut self, allowance: &mut Allowance) -> Result<usize> {
        if self.len == self.pages.len() * PAGE {
            allowance.take("the surface graph", PAGE, size_of::<T>())?;
            room::reserve("the surface graph", &mut self.pages, 1)?;
            self.pages.push(Arc::new(std::array::from_fn(|_| T::default())));
        }
        self.len += 1;
        Ok(self.len - 1)
    }

    /// Lets go of pages until one has been freed. Returns false once there are none.
    pub fn shed(&mut self) -> bool {
        self.len = 0;
        std::iter::from_fn(|| self.pages.pop()).any(|page| Arc::strong_count(&page) == 1)
    }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}
