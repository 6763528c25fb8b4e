//! One island's step in a rapier world made for it, near its own origin. Nothing is kept, so rapier's caches can
//! hide no state from snapshots.

use super::contacts::{BODY_SKIN, Contacts, NoContacts, Piece, Role, SEAM_PROBE};
use super::islands::{Member, Who};
use super::shapes::{Convex, Shapes};
use super::{Rigid, Surroundings, Twist};
use crate::character::Controller;
use crate::math::{Aabb, WorldBox, axis_along, max};
use crate::modes::driven::Thrust;
use crate::record::LIMITS;
use crate::scene::{Placed, RigidPose};
use glam::{DVec3, Quat, Vec3};
use rapier3d::prelude::*;

/// Seconds: a longer tick is taken in several steps.
const LONGEST_STEP: f32 = 0.021;
/// Seconds in each of the solver's substeps, and its passes in each. No impulse is carried over from the last tick,
/// so it needs more of both than rapier's defaults.
const SUBSTEP: f32 = 0.0021;
const PASSES: usize = 4;
/// A pair takes the lesser friction, so scenery leaves it to the body.
const SCENERY_FRICTION: f32 = 1e3;

/// Where a step left a member of an island.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stepped {
    pub moved: Vec3,
    pub rotation: Quat,
    pub velocity: Twist,
    /// A character bears on it, and could walk away.
    pub against_character: bool,
    /// Something that moves, or could, bears on it.
    pub disturbed: bool,
}

struct Solver<'a> {
    around: &'a Surroundings<'a>,
    origin: DVec3,
    world: PhysicsWorld,
    contacts: Contacts<'a>,
    /// Whether anything in it moves or could.
    lively: bool,
    /// Metres that the fastest member, and the fastest scenery, may go.
    travel: f32,
    scenery_travel: f32,
}

/// Returns what became of each member, in their order.
pub(super) fn step(members: &[Member], around: &Surroundings, shapes: &mut Shapes) -> Vec<Stepped> {
    let origin = members[0].bounds.min.floor();
    let contacts = Contacts { pieces: Vec::new(), up: axis_along(-around.gravity).unwrap_or(Vec3::Y) };
    let travel = members.iter().fold(0.0, |most, member| max(most, member.travel));
    let (world, lively) = (PhysicsWorld::new(), members.len() > 1);
    let mut solver = Solver { around, origin, world, contacts, lively, travel, scenery_travel: 0.0 };
    let mut add = |member: &Member| match member.who {
        Who::Body(slot) => solver.add_body(slot, shapes),
        Who::Driven(index) => solver.add_driven(around.driven[index].slot, &around.driven[index].thrust),
    };
    let handles: Vec<RigidBodyHandle> = members.iter().map(&mut add).collect();
    let starts: Vec<Pose> = handles.iter().map(|&handle| *solver.world.bodies[handle].position()).collect();
    solver.add_surroundings(members, shapes);
    if solver.lively {
        solver.run();
    }
    handles.iter().zip(starts).map(|(&handle, start)| solver.read(handle, start)).collect()
}

impl<'a> Solver<'a> {
    fn local(&self, place: DVec3) -> Vec3 {
        (place - self.origin).as_vec3()
    }

    fn attach(&mut self, collider: ColliderBuilder, parent: Option<RigidBodyHandle>, id: u64, role: Role<'a>) {
        let collider = collider
            .density(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS)
            .user_data(self.contacts.pieces.len() as u128);
        let scene = self.around.scene;
        let (layers, flags) = match scene.colliders.get(id) {
            Some(placed) => (placed.desc.layers, placed.desc.flags),
            None => (scene.proxies.get(id).map_or(0, |proxy| proxy.layers), 0),
        };
        let handle = self.world.insert_collider(collider, parent);
        self.contacts.pieces.push(Piece { handle, id, layers, flags, role });
    }

    fn add_body(&mut self, slot: usize, shapes: &mut Shapes) -> RigidBodyHandle {
        let Surroundings { bodies, scene, dt, .. } = *self.around;
        let body @ Rigid { desc, pose, velocity, mass, load, .. } = bodies.at(slot);
        let mass =
            MassProperties::with_principal_inertia_frame(mass.centre, desc.mass, mass.inertia, mass.principal_axes);
        let builder = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(self.local(pose.position), pose.rotation))
            .linvel(velocity.linear)
            .angvel(velocity.angular)
            .additional_mass_properties(mass)
            .linear_damping(desc.linear_damping)
            .angular_damping(desc.angular_damping)
            .gravity_scale(desc.gravity_scale);
        let handle = self.insert_dynamic(builder, (load.push.linear + load.weight.linear) / dt);
        self.world.bodies[handle].add_torque((load.push.angular + load.weight.angular) / dt, false);
        for (placed, offset) in body.colliders(&scene.colliders).filter(|(placed, _)| placed.blocks(u64::MAX)) {
            let Convex { shape, pose, .. } = shapes.part(placed, offset);
            let collider = ColliderBuilder::new(shape).position(pose).contact_skin(BODY_SKIN);
            let collider = collider.friction(desc.friction).restitution(desc.restitution);
            self.attach(collider, Some(handle), placed.id, Role::Part { mask: desc.mask, body: slot });
        }
        self.lively = true;
        handle
    }

    fn insert_dynamic(&mut self, builder: RigidBodyBuilder, force: Vec3) -> RigidBodyHandle {
        let handle = self.world.insert_body(builder.can_sleep(false));
        self.world.bodies[handle].add_force(force, false);
        handle
    }

    /// Its capsule with the skin, and the place of that capsule's middle.
    fn capsule(&self, controller: &Controller) -> (ColliderBuilder, Vec3) {
        let half = controller.motion.up * (0.5 * controller.rules.capsule.length);
        let shape = SharedShape::capsule(-half, half, controller.rules.capsule.radius);
        (ColliderBuilder::new(shape).friction(0.0), self.local(controller.lower_centre()) + half)
    }

    fn add_driven(&mut self, slot: usize, thrust: &Thrust) -> RigidBodyHandle {
        let controller = self.around.controller(slot);
        let ((capsule, middle), mass) = (self.capsule(controller), controller.rules.desc.mass);
        let builder = RigidBodyBuilder::dynamic()
            .translation(middle)
            .linvel(thrust.start)
            .additional_mass_properties(MassProperties::new(Vec3::ZERO, mass, Vec3::ZERO))
            .lock_rotations()
            .gravity_scale(0.0);
        let handle = self.insert_dynamic(builder, (thrust.end - thrust.start) * (mass / self.around.dt));
        self.attach(capsule, Some(handle), controller.id, Role::Driven { controller, walking: thrust.walking });
        self.lively |= thrust.is_carried();
        handle
    }

    /// Something that moves at a given velocity whatever it meets; `None` if that is zero.
    fn insert_kinematic(&mut self, centre: Vec3, velocity: Twist) -> Option<RigidBodyHandle> {
        let builder = RigidBodyBuilder::kinematic_velocity_based()
            .additional_mass_properties(MassProperties::new(centre, 1.0, Vec3::ONE))
            .linvel(velocity.linear)
            .angvel(velocity.angular);
        self.lively |= velocity != Twist::default();
        (velocity != Twist::default()).then(|| self.world.insert_body(builder))
    }

    /// Adds, in key order, the colliders and then the characters that a member could reach or be reached by.
    fn add_surroundings(&mut self, members: &[Member], shapes: &mut Shapes) {
        let Surroundings { scene, bodies, seen, .. } = *self.around;
        // A blow can send any member as fast as twice the fastest.
        let regions: Vec<WorldBox> = members.iter().map(|member| member.reach(self.travel)).collect();
        let (mut colliders, mut characters, mut found) = (Vec::new(), Vec::new(), Vec::new());
        let simulated = |id: u64| bodies.simulating(id).is_some();
        let is_member = |id: u64| members.iter().any(|member| member.owns(id, self.around));
        let moving = |placed: &Placed| placed.moved_since(seen) && !simulated(placed.id);
        for region in &regions {
            let passes =
                |placed: &Placed| if moving(placed) { placed.swept_bounds() } else { placed.bounds }.overlaps(region);
            scene.colliders.near(region, |placed| placed.blocks(u64::MAX) && passes(placed), &mut found);
            colliders.extend_from_slice(&found);
            scene.proxies.overlapping(region, u64::MAX, 0, &mut found);
            characters.extend_from_slice(&found);
        }
        for list in [&mut colliders, &mut characters] {
            list.sort_unstable();
            list.dedup();
        }
        colliders.retain(|&(_, slot)| !is_member(scene.colliders.at(slot).id));
        characters.retain(|&(_, slot)| {
            !is_member(scene.proxies.at(slot).id) && members.iter().any(|member| member.can_meet(slot, self.around))
        });

        let stirs =
            |&(_, slot): &(u64, usize)| moving(scene.colliders.at(slot)) || scene.colliders.at(slot).is_conveyor();
        if !self.lively && characters.is_empty() && !colliders.iter().any(stirs) {
            return;
        }

        let local = |region: &WorldBox| Aabb { min: self.local(region.min), max: self.local(region.max) };
        let regions: Vec<Aabb> = regions.iter().map(local).collect();
        for placed in colliders.iter().map(|&(_, slot)| scene.colliders.at(slot)) {
            self.add_scenery(placed, if moving(placed) { placed.leg.from } else { placed.pose() }, &regions, shapes);
        }
        for controller in characters.iter().map(|&(_, slot)| self.around.controller(slot)) {
            let (capsule, middle) = self.capsule(controller);
            let carried = Twist { linear: controller.motion.ride.platform_velocity(), angular: Vec3::ZERO };
            let (parent, ground) = (self.insert_kinematic(middle, carried), bodies.owner(controller.motion.footing.id));
            self.attach(capsule.translation(middle), parent, controller.id, Role::Bystander { controller, ground });
        }
    }

    /// It goes from `from` to its present pose. A conveyor moves too: where it ends is thrown away.
    fn add_scenery(&mut self, placed: &Placed, from: RigidPose, regions: &[Aabb], shapes: &mut Shapes) {
        let (to, dt) = (placed.pose(), self.around.dt);
        let turn = from.turn_to(&to);
        let spin = turn.xyz().normalize_or_zero() * (2.0 * libm::atan2(turn.xyz().length(), turn.w));
        let velocity = Twist {
            linear: (to.position - from.position).as_vec3() / dt + placed.desc.surface_velocity.glam(),
            angular: spin.as_vec3() / dt + placed.desc.surface_angular_velocity.glam(),
        }
        .limited();
        let centre = self.local(from.position);
        let travel = |region: &Aabb| {
            let fastest =
                velocity.at(region.centre() - centre).length() + velocity.angular.length() * region.half().length();
            Vec3::splat(fastest * dt)
        };
        self.scenery_travel = regions.iter().fold(self.scenery_travel, |most, region| max(most, travel(region).x));
        let regions: Vec<Aabb> = regions.iter().map(|region| region.grown(travel(region))).collect();
        let parent = self.insert_kinematic(centre, velocity);
        shapes.scenery(placed, from, self.origin, &regions, |Convex { shape, pose, face }| {
            let bounds = shape.compute_aabb(&pose);
            let bounds = Aabb { min: bounds.mins, max: bounds.maxs };
            let role = Role::Scenery { face, bounds: bounds.grown(travel(&bounds) + SEAM_PROBE) };
            self.attach(ColliderBuilder::new(shape).position(pose).friction(SCENERY_FRICTION), parent, placed.id, role);
        });
    }

    fn run(&mut self) {
        let steps = (self.around.dt / LONGEST_STEP) as u32 + 1;
        let parameters = &mut self.world.integration_parameters;
        parameters.dt = self.around.dt / steps as f32;
        parameters.num_solver_iterations = ((parameters.dt / SUBSTEP) as usize + 1).max(4);
        (parameters.num_internal_pgs_iterations, parameters.num_internal_stabilization_iterations) = (PASSES, PASSES);
        parameters.normalized_allowed_linear_error = 0.0;
        // Contacts are found a step ahead. Rapier's sweeps would catch on seams, and miss thin triangles.
        parameters.max_ccd_substeps = 0;
        let movers = self.world.bodies.iter().filter(|(_, body)| body.is_dynamic()).take(2).count() as f32;
        parameters.normalized_prediction_distance += (movers * self.travel + self.scenery_travel) / steps as f32;
        self.world.gravity = self.around.gravity;
        self.restore_inertias();
        (0..steps).for_each(|_| self.world.step_with_events(&self.contacts, &()));
    }

    /// Rapier adds up a body's colliders' inertias, though they are zero, and puts an offset one through the
    /// platform's trigonometry. So let it do that in a step of no time, and then throw its answer away.
    fn restore_inertias(&mut self) {
        let is_offset_part = |(_, collider): (ColliderHandle, &Collider)| {
            matches!(self.contacts.piece(collider).role, Role::Part { .. })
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
            let is_character =
                |handle| crate::scene::is_character(self.contacts.piece(&self.world.colliders[handle]).id);
            (is_character(pair.collider1) || is_character(pair.collider2))
                && pair.total_impulse_magnitude() > 0.01 * body.mass() * self.around.dt
        };
        let disturbs = |pair: &ContactPair| {
            let has_body = |handle: ColliderHandle| self.world.colliders[handle].parent().is_some();
            has_body(pair.collider1) && has_body(pair.collider2) && pair.has_any_active_contact()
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
