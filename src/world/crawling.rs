//! Making characters crawl, and launching them.

use super::World;
use super::actor::Actor;
use super::replay::recorded;
use crate::math::axis_along;
use crate::modes::crawl::{self, Crawler};
use crate::record::*;

impl World {
    /// Makes a character a crawler, or changes the settings of one. It becomes a sphere: its height is set to twice
    /// its radius. At its next tick or move it takes the nearest surface within `attach_distance`, or falls.
    pub fn start_crawling(&mut self, character: Character, desc: &CrawlerDesc) -> Result<()> {
        recorded!(self.start_crawling(character, desc));
        let (slot, desc) = (self.slot(character)?, desc.checked()?);
        if let Some(crawler) = &mut self.actors.at_mut(slot).crawler {
            crawler.desc = desc;
            return Ok(());
        }
        self.check_is_capsule(slot)?;
        let settings = self.desc_of(slot);
        self.set_character_desc(character, &CharacterDesc { height: 2.0 * settings.radius, ..settings })?;
        self.interrupt_moves(slot);
        self.in_use.modes = true;
        // A crawler's moves do not write these, so it would push for ever as its last walk did.
        self.actors[slot].extras.iter_mut().for_each(|it| (it.asked, it.unblocked_velocity) = Default::default());
        let up = self.actors[slot].motion.up;
        self.actors.at_mut(slot).crawler = Some(Box::new(Crawler::new(desc, up)));
        Ok(())
    }

    /// Makes a crawler walk again. It keeps its size, and is not grounded until its next tick or move.
    pub fn stop_crawling(&mut self, character: Character) -> Result<()> {
        recorded!(self.stop_crawling(character));
        self.let_go(character)?;
        self.actors.at_mut(self.slot(character)?).crawler = None;
        Ok(())
    }

    /// The slot and the crawler, or an error if the character walks.
    pub(super) fn crawler(&self, character: Character) -> Result<(usize, &Crawler)> {
        let slot = self.slot(character)?;
        let walks = || Error::InvalidArgument("character is not a crawler; start it crawling first".into());
        Ok((slot, self.actors.at(slot).crawler.as_deref().ok_or_else(walks)?))
    }

    pub(super) fn check_crawler_size(&self, slot: usize, desc: &CharacterDesc) -> Result<()> {
        if self.actors.at(slot).crawler.as_deref().is_some() && desc.height != 2.0 * desc.radius {
            let allowed = format_args!("twice the radius, {}, while it crawls", 2.0 * desc.radius);
            return Err(check::invalid("height", desc.height, allowed));
        }
        Ok(())
    }

    /// A crawler's settings.
    pub fn crawler_desc(&self, character: Character) -> Result<CrawlerDesc> {
        Ok(self.crawler(character)?.1.desc)
    }

    /// What a crawler has besides its [`World::state`].
    pub fn crawler_state(&self, character: Character) -> Result<CrawlerState> {
        let (slot, crawler) = self.crawler(character)?;
        let (controller, route) = (&self.actors[slot], crawler.route.as_ref());
        let launched = crawler.flight_left > 0.0 && controller.motion.velocity == crawler.velocity;
        let loose = if launched { CRAWL_LAUNCHED } else { CRAWL_FALLING };
        Ok(CrawlerState {
            centre: Position::of(controller.lower_centre()),
            rotation: Quat::of(crawler.rotation),
            previous_rotation: Quat::of(crawler.previous_rotation),
            surface_rotation: Quat::of(crawler.axes),
            mode: if controller.is_grounded() { CRAWL_ATTACHED } else { loose },
            follow_status: route.map_or(FOLLOW_NONE, |route| route.status),
            waypoint: route.map_or(0, |route| route.next as u32),
            replans: route.map_or(0, |route| route.replans),
        })
    }

    /// Where a launch along `direction`, of any length, would end. Nothing changes.
    pub fn aim(&mut self, character: Character, direction: Vec3) -> Result<Aim> {
        let ((slot, &Crawler { desc, .. }), direction) = (self.crawler(character)?, unit(direction)?);
        Ok(self.with_carried(slot, |actor, context, scratch| {
            crawl::aim(&mut actor.controller, &desc, context, direction, scratch)
        }))
    }

    /// Aims, and launches if the outcome is `AIM_CLEAR`. The crawler flies in its next ticks or moves, and gives up
    /// any path.
    pub fn launch(&mut self, character: Character, direction: Vec3) -> Result<Aim> {
        recorded!(self.launch(character, direction));
        let aim = self.aim(character, direction)?;
        if aim.outcome == AIM_CLEAR {
            self.leave_surface(character, Some((unit(direction)?, aim.collider)))?;
        }
        Ok(aim)
    }

    /// The crawler drops from its surface or its flight, gives up any path, and holds on to what it falls on.
    pub fn let_go(&mut self, character: Character) -> Result<()> {
        recorded!(self.let_go(character));
        self.leave_surface(character, None)
    }

    fn leave_surface(&mut self, character: Character, launch: Option<(glam::Vec3, Collider)>) -> Result<()> {
        let slot = self.crawler(character)?.0;
        self.with_context(slot, 0.0, |Actor { controller, crawler, .. }, context, _, _| {
            crawler.iter_mut().for_each(|crawler| crawl::leave_surface(controller, crawler, context, launch));
        });
        self.refresh_proxy(slot);
        Ok(())
    }
}

fn unit(direction: Vec3) -> Result<glam::Vec3> {
    let checked = check::vector("direction", direction, LIMITS.length)?;
    axis_along(checked).ok_or_else(|| check::invalid("direction", checked.to_array(), "longer than zero"))
}
