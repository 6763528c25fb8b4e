//! Shared ownership of a space. Scripts can call in while it is in use, so each use takes a lock.

use super::Space;
use foothold::Character;
use godot::prelude::*;
use std::cell::{RefCell, RefMut};
use std::rc::{Rc, Weak};

#[derive(Clone)]
pub struct SharedSpace(Rc<Shared>);

pub struct WeakSpace(Weak<Shared>);

impl WeakSpace {
    pub fn upgrade(&self) -> Option<SharedSpace> {
        self.0.upgrade().map(SharedSpace)
    }
}

struct Shared {
    space: RefCell<Space>,
    /// Characters whose nodes left while the space was locked.
    departed: RefCell<Vec<Character>>,
}

impl SharedSpace {
    pub fn new(space: Space) -> Self {
        Self(Rc::new(Shared { space: RefCell::new(space), departed: RefCell::default() }))
    }

    pub fn downgrade(&self) -> WeakSpace {
        WeakSpace(Rc::downgrade(&self.0))
    }

    /// Logs an error and gives nothing if it is locked already. That can only be a call from a velocity callback, the
    /// one script that runs during a move.
    pub fn lock(&self) -> Option<RefMut<'_, Space>> {
        let mut space = self.lock_to_move()?;
        space.catch_up_gravity();
        Some(space)
    }

    /// The same for the work of every frame, which reads the space's gravity only if something feels it.
    pub fn lock_to_move(&self) -> Option<RefMut<'_, Space>> {
        let space = self.try_lock();
        if space.is_none() {
            godot_error!("Foothold: a velocity callback cannot move, change or query the world that called it.");
        }
        space
    }

    /// Removes `character` now or, if the space is locked, before its next use.
    pub fn remove(&self, character: Character) {
        self.0.departed.borrow_mut().push(character);
        drop(self.try_lock());
    }

    fn try_lock(&self) -> Option<RefMut<'_, Space>> {
        let mut space = self.0.space.try_borrow_mut().ok()?;
        self.0.departed.borrow_mut().drain(..).for_each(|character| space.leave(character));
        Some(space)
    }
}
