//! Copying optional boxes to and from a snapshot without allocating.

/// The boxes of values that have gone, kept for those that a save or a restore brings in.
#[derive(Debug)]
#[allow(clippy::vec_box, reason = "the boxes are what is kept")]
pub(crate) struct Spares<T>(Vec<Box<T>>);

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Spares<T> {
    /// Keeps no more than `most` in all.
    pub fn keep(&mut self, gone: Option<Box<T>>, most: usize) {
        self.0.truncate(most);
        self.0.extend(gone.filter(|_| self.0.len() < most));
    }

    #[inline]
    pub fn copy(&mut self, to: &mut Option<Box<T>>, from: &Option<Box<T>>) {
        match (&to, from) {
            (None, None) => return,
            (Some(_), None) => self.0.extend(to.take()),
            (None, Some(_)) => *to = self.0.pop(),
            (Some(_), Some(_)) => {}
        }
        to.clone_from(from);
    }
}
