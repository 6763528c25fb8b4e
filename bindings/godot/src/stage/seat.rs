//! A node's hold on its world, and on its character there.

use super::{Performer, Stage};
use crate::convert::Report;
use crate::world::FootholdWorld;
use foothold::{CHARACTER_HOST_MOVED, Character, CharacterDesc, Position, Result};
use godot::prelude::*;
use std::cell::{Cell, RefCell, RefMut};
use std::rc::{Rc, Weak};

#[derive(Clone)]
pub struct SharedStage(Rc<Shared>);

pub struct WeakStage(Weak<Shared>);

impl WeakStage {
    pub fn upgrade(&self) -> Option<SharedStage> {
        self.0.upgrade().map(SharedStage)
    }
}

struct Shared {
    stage: RefCell<Stage>,
    /// Characters whose nodes left while the stage was locked.
    departed: RefCell<Vec<Character>>,
}

impl SharedStage {
    pub fn new(stage: Stage) -> Self {
        Self(Rc::new(Shared { stage: RefCell::new(stage), departed: RefCell::default() }))
    }

    pub fn downgrade(&self) -> WeakStage {
        WeakStage(Rc::downgrade(&self.0))
    }

    /// The only script that runs while the stage is locked is a velocity callback. Its calls are refused.
    pub fn lock(&self) -> Option<RefMut<'_, Stage>> {
        let stage = self.try_lock();
        if stage.is_none() {
            godot_error!("Foothold: a velocity callback cannot move, change or query the world that called it.");
        }
        stage
    }

    fn try_lock(&self) -> Option<RefMut<'_, Stage>> {
        let mut stage = self.0.stage.try_borrow_mut().ok()?;
        self.0.departed.borrow_mut().drain(..).for_each(|character| stage.leave(character));
        Some(stage)
    }
}

/// The world lives for as long as anyone has a seat in it, or a script holds it.
pub struct Seat {
    pub world: Gd<FootholdWorld>,
    pub stage: SharedStage,
    node: Performer,
    pub rid: Rid,
    character: Cell<Character>,
    /// The settings that the node last asked for, and those that the core last accepted.
    asked: Cell<Option<CharacterDesc>>,
    accepted: Cell<Option<CharacterDesc>>,
}

impl Seat {
    /// Gives nothing outside the tree, and in the editor.
    pub fn take(place: &Gd<Node3D>, node: Performer, rid: Rid) -> Option<Rc<Self>> {
        let (world, stage) = FootholdWorld::for_node(place)?;
        Some(Rc::new(Self {
            world,
            stage,
            node,
            rid,
            character: Cell::default(),
            asked: Cell::default(),
            accepted: Cell::default(),
        }))
    }

    pub fn character(&self) -> Character {
        self.character.get()
    }

    pub fn desc(&self) -> CharacterDesc {
        self.accepted.get().unwrap_or_default()
    }

    /// Gives the character these settings, and creates it at `feet` if it does not exist. Settings that are refused
    /// are reported once, and the last good ones stay. Gives nothing if there have been none.
    pub fn configure(&self, stage: &mut Stage, desc: CharacterDesc, feet: Position) -> Option<Character> {
        let exists = stage.members.contains_key(&self.character());
        if !(exists && self.asked.get().is_some_and(|asked| is_same(&asked, &desc))) {
            self.asked.set(Some(desc));
            let outcome = if exists { self.change(stage, desc) } else { self.join(stage, desc, feet) };
            if outcome.or_report(&Gd::<Object>::from_instance_id(self.node.instance_id())).is_some() {
                self.accepted.set(Some(desc));
            }
        }
        self.accepted.get().map(|_| self.character())
    }

    fn change(&self, stage: &mut Stage, mut desc: CharacterDesc) -> Result<()> {
        // It keeps the key that it was created with.
        desc.key = 0;
        stage.world.set_character_desc(self.character(), &desc)
    }

    fn join(&self, stage: &mut Stage, mut desc: CharacterDesc, feet: Position) -> Result<()> {
        desc.position = feet;
        let mut join = |desc: &CharacterDesc| {
            stage.join(self.node.clone(), self.rid, desc).map(|character| self.character.set(character))
        };
        join(&desc).inspect_err(|_| {
            // It waits as a member that meets nothing, so that it is seen when its settings are put right.
            let mut inert = CharacterDesc::default();
            (inert.flags, inert.layers, inert.mask) = (CHARACTER_HOST_MOVED, 0, 0);
            self.accepted.set(None);
            let _ = [desc.key, 0].into_iter().find(|&key| {
                inert.key = key;
                join(&inert).is_ok()
            });
        })
    }

    /// The core's settings have changed by another route, so the next `configure` sets them whatever they are.
    pub fn forget_settings(&self) {
        self.asked.set(None);
    }
}

fn is_same(a: &CharacterDesc, b: &CharacterDesc) -> bool {
    // A setting that is NaN equals nothing, so then they are compared as text.
    a == b || (b.ne(b) && format!("{a:?}") == format!("{b:?}"))
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.stage.0.departed.borrow_mut().push(self.character());
        drop(self.stage.try_lock());
    }
}
