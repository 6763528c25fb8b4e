//! One island's step in a rapier world made for it, near its own origin. Nothing is kept, so rapier's caches can
//! hide no state from snapshots.

use super::contacts::{BODY_SKIN, Contacts, NoContacts, Piece, Role, SEAM_PROBE};
use super::member::{FASTEST, MARGIN, Member};
use super::nearby::{Nearby, Scenery};
use super::shapes::{self, Convex};
use super::{Driven, Rigid, Surroundings, Twist, Who};
use crate::character::Controller;
use crate::geometry::{BoxTree, Child, Transform};
use crate::math::{Aabb, axis_along, max, min};
use crate::record::{LIMITS, Result, room};
use glam::{DVec3, Quat, Vec3};
use rapier3d::prelude::*;

/// Seconds: a longer span is taken in several steps.
pub(super) const LONGEST_STEP: f32 = 0.021;
/// Rapier holds a body to 45° in a step, since its contacts turn with it. So steps are shortened, as far as this many
/// seconds, until each turns it by these radians at most. That leaves it room to spin up.
const SHORTEST_STEP: f32 = 2.5e-4;
const MOST_TURN: f32 = 0.4;
/// Seconds in each of the solver's substeps, and its passes in each. No impulse is carried over from the last tick,
/// so it needs more of both than rapier's defaults.
const SUBSTEP: f32 = 0.0021;
const PASSES: usize = 4;
/// A pair takes the lesser friction, so scenery leaves it to the body.
const SCENERY_FRICTION: f32 = 1e3;
/// At least what rapier takes for a piece and its body, for two that may touch, and for two that it only lists as near.
const BYTES_IN_PIECE: usize = 2048;
const BYTES_IN_CONTACT: usize = 4096;
const BYTES_IN_PAIR: usize = 16;

/// Where a step left a member of an island.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stepped {
    pub moved: Vec3,
    pub rotation: Quat,
    pub velocity: Twist,
    /// A character bears on it, and could walk away.
    pub against_character: bool,
    /// It is at another member.
    pub disturbed: bool,
}

struct Solver<'a> {
    around: &'a Surroundings<'a>,
    nearby: &'a Nearby<'a>,
    world: PhysicsWorld,
    pieces: Vec<Piece<'a>>,
    /// Where each piece may be during the span.
    boxes: Vec<Aabb>,
    /// Metres that the fastest scenery may go.
    scenery_travel: f32,
}

/// Returns what became of each member, in their order.
pub(super) fn step(nearby: &Nearby, around: &Surroundings) -> Result<Vec<Stepped>> {
    let (world, pieces, boxes) = Default::default();
    let mut solver = Solver { around, nearby, world, pieces, boxes, scenery_travel: 0.0 };
    let add = |member: &&Member| match member.who {
        Who::Body(slot) => solver.add_body(slot, member),
        Who::Driven(index) => solver.add_driven(&around.driven[index], member),
    };
    let handles = nearby.island.iter().map(add).collect::<Result<Vec<_>>>()?;
    let starts: Vec<Pose> = handles.iter().map(|&handle| *solver.world.bodies[handle].position()).collect();
    let is_still = |(scenery, _): &(Scenery, _)| scenery.velocity == Twist::default();
    solver.add_scenery(nearby.scenery(nearby.travel).filter(is_still))?;
    nearby.scenery(nearby.travel).filter(|it| !is_still(it)).try_for_each(|moving| solver.add_scenery([moving]))?;
    nearby.characters.iter().try_for_each(|&(_, slot)| solver.add_bystander(around.controller(slot)))?;
    solver.run()?;
    Ok(handles.iter().zip(starts).map(|(&handle, start)| solver.read(handle, start)).collect())
}

impl<'a> Solver<'a> {
    fn local(&self, place: DVec3) -> Vec3 {
        (place - self.nearby.origin).as_vec3()
    }

    /// Lists a piece whose collider is yet to be inserted. `bounds` covers it all through the span.
    fn add_piece(&mut self, shape: SharedShape, pose: Pose, (id, role): (u64, Role<'a>), bounds: Aabb) -> Result<()> {
        let (count, scene) = (self.pieces.len(), self.around.scene);
        // The lists grow by doubling.
        if count.is_power_of_two() {
            room::ask(
                format_args!("more than {count} triangles and shapes round rigid bodies"),
                2 * count,
                BYTES_IN_PIECE,
            )?;
        }
        let (key, layers, flags) = match scene.colliders.get(id) {
            Some(placed) => (placed.desc.key, placed.desc.layers, placed.desc.flags),
            None => scene.proxies.get(id).map_or((0, 0, 0), |proxy| (proxy.key, proxy.layers, 0)),
        };
        self.pieces.push(Piece { handle: ColliderHandle::invalid(), shape, pose, id, key, layers, flags, role });
        self.boxes.push(bounds.grown(Vec3::splat(SEAM_PROBE)));
        Ok(())
    }

    /// The collider of the pieces from `first` on.
    fn insert_collider(&mut self, collider: ColliderBuilder, parent: Option<RigidBodyHandle>, first: usize) {
        let collider = collider
            .density(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS)
            .user_data(first as u128);
        let handle = self.world.insert_collider(collider, parent);
        self.pieces[first..].iter_mut().for_each(|piece| piece.handle = handle);
    }

    /// A collider of one piece, which may go `travel` metres.
    fn attach(
        &mut self,
        collider: ColliderBuilder,
        parent: Option<RigidBodyHandle>,
        what: (u64, Role<'a>),
        travel: f32,
    ) -> Result<()> {
        let pose = parent.map_or(Pose::IDENTITY, |parent| *self.world.bodies[parent].position()) * collider.position;
        let bounds = shapes::bounds(&collider.shape, &pose).grown(Vec3::splat(travel));
        self.add_piece(collider.shape.clone(), Pose::IDENTITY, what, bounds)?;
        self.insert_collider(collider, parent, self.pieces.len() - 1);
        Ok(())
    }

    fn add_body(&mut self, slot: usize, member: &Member) -> Result<RigidBodyHandle> {
        let (Surroundings { bodies, scene, dt, .. }, travel) = (*self.around, self.nearby.travel);
        let body @ Rigid { desc, pose, mass, load, .. } = bodies.at(slot);
        let mass =
            MassProperties::with_principal_inertia_frame(mass.centre, desc.mass, mass.inertia, mass.principal_axes);
        let builder = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(self.local(pose.position + member.moved), member.rotation))
            .linvel(member.velocity.linear)
            .angvel(member.velocity.angular)
            .additional_mass_properties(mass)
            .linear_damping(desc.linear_damping)
            .angular_damping(desc.angular_damping)
            .gravity_scale(desc.gravity_scale);
        let handle = self.insert_dynamic(builder, (load.push.linear + load.weight.linear) / dt);
        self.world.bodies[handle].add_torque((load.push.angular + load.weight.angular) / dt, false);
        for (placed, offset) in body.colliders(&scene.colliders).filter(|(placed, _)| placed.blocks(u64::MAX)) {
            let Convex { shape, pose, .. } = shapes::part(placed, offset);
            let collider = ColliderBuilder::new(shape).position(pose).contact_skin(BODY_SKIN);
            let collider = collider.friction(desc.friction).restitution(desc.restitution);
            self.attach(collider, Some(handle), (placed.id, Role::Part { mask: desc.mask, body: slot }), travel)?;
        }
        Ok(handle)
    }

    fn insert_dynamic(&mut self, builder: RigidBodyBuilder, force: Vec3) -> RigidBodyHandle {
        let handle = self.world.insert_body(builder.can_sleep(false));
        self.world.bodies[handle].add_force(force, false);
        handle
    }

    /// The colliders of its capsule or its parts, with the skin; and the place of their origin once it has `moved`.
    fn body_of(&self, controller: &Controller, moved: DVec3) -> (Vec<ColliderBuilder>, Vec3) {
        let rules = &controller.rules;
        let Some(shape) = &rules.shape else {
            let half = controller.motion.up * (0.5 * rules.capsule.length);
            let capsule = ColliderBuilder::new(SharedShape::capsule(-half, half, rules.capsule.radius));
            return (vec![capsule.friction(0.0)], self.local(controller.lower_centre() + moved) + half);
        };
        let collider = |child: &Child| {
            let Transform { position, axes, .. } = child.transform(&controller.axes(), DVec3::ZERO);
            let pose = Pose::from_parts(position.as_vec3(), Quat::from_mat3(&axes?).normalize());
            Some(
                ColliderBuilder::new(shapes::solid(&child.shape, Vec3::ONE)?)
                    .position(pose)
                    .contact_skin(rules.desc.skin)
                    .friction(0.0),
            )
        };
        (shape.children().iter().filter_map(collider).collect(), self.local(controller.motion.position + moved))
    }

    fn add_driven(&mut self, Driven { slot, thrust, .. }: &Driven, member: &Member) -> Result<RigidBodyHandle> {
        let (controller, travel) = (self.around.controller(*slot), self.nearby.travel);
        let ((colliders, middle), mass) = (self.body_of(controller, member.moved), controller.rules.desc.mass);
        let builder = RigidBodyBuilder::dynamic()
            .translation(middle)
            .linvel(member.velocity.linear)
            .additional_mass_properties(MassProperties::new(Vec3::ZERO, mass, Vec3::ZERO))
            .lock_rotations()
            .gravity_scale(0.0);
        let handle = self.insert_dynamic(builder, (thrust.end - thrust.start) * (mass / self.around.dt));
        let role = Role::Driven { controller, walking: thrust.walking };
        colliders
            .into_iter()
            .try_for_each(|it| self.attach(it, Some(handle), (controller.id, role), travel))
            .map(|()| handle)
    }

    /// Something that moves at a given velocity whatever it meets; `None` if that is zero.
    fn insert_kinematic(&mut self, centre: Vec3, velocity: Twist) -> Option<RigidBodyHandle> {
        (velocity != Twist::default()).then(|| {
            let builder = RigidBodyBuilder::kinematic_velocity_based()
                .additional_mass_properties(MassProperties::new(centre, 1.0, Vec3::ONE))
                .linvel(velocity.linear)
                .angvel(velocity.angular);
            self.world.insert_body(builder)
        })
    }

    fn add_bystander(&mut self, controller: &'a Controller) -> Result<()> {
        let (linear, span) = (controller.motion.ride.platform_velocity(), self.nearby.span);
        let (colliders, middle) = self.body_of(controller, (linear * span.start).as_dvec3());
        let parent = self.insert_kinematic(middle, Twist { linear, angular: Vec3::ZERO });
        let role = Role::Bystander { controller, ground: self.around.bodies.owner(controller.motion.footing.id) };
        colliders.into_iter().try_for_each(|collider| {
            let place = collider.position.translation + middle;
            self.attach(collider.translation(place), parent, (controller.id, role), linear.length() * span.seconds)
        })
    }

    /// All of it moves as one, and becomes one collider. As many, rapier would list every two that are near each other.
    fn add_scenery<'s>(&mut self, all: impl IntoIterator<Item = (Scenery<'s>, Vec<Aabb>)>) -> Result<()> {
        let (&Nearby { origin, span, .. }, first, mut parent) = (self.nearby, self.pieces.len(), None);
        for (scenery, regions) in all {
            let travel = |region: &Aabb| scenery.travel(region, origin, span);
            self.scenery_travel = regions.iter().map(travel).fold(self.scenery_travel, max);
            parent = self.insert_kinematic(self.local(scenery.pose.position), scenery.velocity);
            shapes::scenery(scenery.placed, scenery.pose, origin, &regions, |Convex { shape, pose, face }| {
                let bounds = shapes::bounds(&shape, &pose);
                let what = (scenery.placed.id, Role::Scenery { face });
                self.add_piece(shape, pose, what, bounds.grown(Vec3::splat(travel(&bounds))))
            })?;
        }
        if self.pieces.len() > first {
            let parts = self.pieces[first..].iter().map(|piece| (piece.pose, piece.shape.clone())).collect();
            self.insert_collider(ColliderBuilder::compound(parts).friction(SCENERY_FRICTION), parent, first);
        }
        Ok(())
    }

    /// Asks for the memory of every pair that could come near in the span. Members' pieces come first.
    fn make_room_for_pairs(&self, tree: &BoxTree) -> Result<()> {
        let parent = |index: usize| self.world.colliders[self.pieces[index].handle].parent();
        let (mut contacts, mut listed) = (0_usize, 0_usize);
        for (index, piece) in self.pieces.iter().enumerate().filter(|(_, it)| !matches!(it.role, Role::Scenery { .. }))
        {
            let is_member = !matches!(piece.role, Role::Bystander { .. });
            tree.for_each(self.boxes[index].grown(Vec3::splat(self.nearby.travel + MARGIN)), |other| {
                contacts += usize::from(is_member && other > index && parent(other) != parent(index));
                listed += 1;
            });
        }
        let bytes = contacts.saturating_mul(BYTES_IN_CONTACT).saturating_add(listed.saturating_mul(BYTES_IN_PAIR));
        let bytes = bytes.saturating_add(self.pieces.len() * BYTES_IN_PIECE);
        room::ask(format_args!("{contacts} contacts of rigid bodies"), bytes, 1)
    }

    fn run(&mut self) -> Result<()> {
        let tree = BoxTree::new(&self.boxes);
        self.make_room_for_pairs(&tree)?;
        let Nearby { island, span, travel, .. } = self.nearby;
        let spin = self.world.bodies.iter().map(|(_, body)| body.angvel().length()).fold(0.0, max);
        let steps = (span.seconds / max(min(LONGEST_STEP, MOST_TURN / spin), SHORTEST_STEP)) as u32 + 1;
        let parameters = &mut self.world.integration_parameters;
        parameters.dt = span.seconds / steps as f32;
        parameters.num_solver_iterations = ((parameters.dt / SUBSTEP) as usize + 1).max(4);
        (parameters.num_internal_pgs_iterations, parameters.num_internal_stabilization_iterations) = (PASSES, PASSES);
        (parameters.normalized_allowed_linear_error, parameters.normalized_max_linear_velocity) = (0.0, FASTEST);
        // Contacts are found a step ahead. Rapier's sweeps would catch on seams, and miss thin triangles.
        parameters.max_ccd_substeps = 0;
        // Each contact is judged by its own piece.
        parameters.contact_clustering = false;
        let movers = island.len().min(2) as f32;
        parameters.normalized_prediction_distance += (movers * travel + self.scenery_travel) / steps as f32;
        self.world.gravity = self.around.gravity;
        self.restore_inertias();
        let up = axis_along(-self.around.gravity).unwrap_or(Vec3::Y);
        let contacts = Contacts { pieces: &self.pieces, tree: &tree, up, dt: self.world.integration_parameters.dt };
        (0..steps).for_each(|_| self.world.step_with_events(&contacts, &()));
        Ok(())
    }

    /// Rapier adds up a body's colliders' inertias, though they are zero, and puts an offset one through the
    /// platform's trigonometry. So let it do that in a step of no time, and then throw its answer away.
    fn restore_inertias(&mut self) {
        let is_offset_part = |(_, collider): (ColliderHandle, &Collider)| {
            matches!(self.pieces[collider.user_data as usize].role, Role::Part { .. })
                && collider.position_wrt_parent() != Some(&Pose::IDENTITY)
        };
        if self.world.colliders.iter().any(is_offset_part) {
            let dt = std::mem::take(&mut self.world.integration_parameters.dt);
            self.world.step_with_events(&NoContacts, &());
            self.world.integration_parameters.dt = dt;
            let none = ColliderSet::new();
            self.world.bodies.iter_mut().for_each(|(_, body)| body.recompute_mass_properties_from_colliders(&none));
        }
    }

    fn read(&self, handle: RigidBodyHandle, start: Pose) -> Stepped {
        let body = &self.world.bodies[handle];
        let bears = |pair: &ContactPair| {
            let is_character = |handle: ColliderHandle| {
                crate::scene::is_character(self.pieces[self.world.colliders[handle].user_data as usize].id)
            };
            (is_character(pair.collider1) || is_character(pair.collider2))
                && pair.total_impulse_magnitude() > 0.01 * body.mass() * self.world.integration_parameters.dt
        };
        let disturbs = |pair: &ContactPair| {
            let is_member = |handle: ColliderHandle| {
                self.world.colliders[handle].parent().is_some_and(|body| self.world.bodies[body].is_dynamic())
            };
            // At speed, contacts are found metres ahead.
            let is_near = || pair.find_deepest_contact().is_some_and(|(_, contact)| contact.dist < MARGIN);
            is_member(pair.collider1)
                && is_member(pair.collider2)
                && pair.has_any_active_contact()
                && (pair.total_impulse_magnitude() > 0.0 || is_near())
        };
        let pairs = || body.colliders().iter().flat_map(|&collider| self.world.contact_pairs_with(collider));
        let (moved, rotation) = (body.translation() - start.translation, body.rotation().normalize());
        let velocity = Twist { linear: body.linvel(), angular: body.angvel() };
        // Masses or sizes that are far apart can overflow the solver's floats. Then it stays where it was.
        if !(moved.length() <= LIMITS.length && rotation.is_normalized() && velocity.is_finite()) {
            let (moved, velocity) = Default::default();
            return Stepped { moved, rotation: start.rotation, velocity, against_character: false, disturbed: false };
        }
        Stepped {
            moved,
            rotation,
            velocity: velocity.limited(),
            against_character: pairs().any(bears),
            disturbed: pairs().any(disturbs),
        }
    }
}
