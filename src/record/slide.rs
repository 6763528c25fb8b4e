//! Projection onto a surface, for hosts that keep a velocity of their own.

use super::Vec3;

impl Vec3 {
    /// Its part along the plane with this unit normal, with the same bits on every platform.
    ///
    /// ```
    /// use foothold::Vec3;
    ///
    /// let floor = Vec3::new(0.0, 1.0, 0.0);
    /// assert_eq!(Vec3::new(1.0, -2.0, 3.0).slide(floor), Vec3::new(1.0, 0.0, 3.0));
    /// ```
    #[inline]
    pub fn slide(self, normal: Self) -> Self {
        Self::of(self.glam().reject_from_normalized(normal.glam()))
    }
}
