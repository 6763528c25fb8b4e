using System.Collections;
using Foothold.Core;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.TestTools;

namespace Foothold.Tests
{
    /// <summary>The mirror follows the scene as it changes, and filters as Unity does.</summary>
    public sealed class MirrorTests : SceneFixture
    {
        const int Layer = 20;

        FootholdController controller;

        [SetUp]
        public void StandOnAFloor()
        {
            Floor();
            controller = Controller();
        }

        [TearDown]
        public void RestoreTheMatrix() => Physics.IgnoreLayerCollision(0, Layer, false);

        [Test]
        public void AWallBlocksForJustAsLongAsItIsThere()
        {
            Assert.IsFalse(IsBlocked(controller));
            BoxCollider wall = Wall();
            Assert.IsTrue(IsBlocked(controller));
            AssertClears(() => wall.enabled = false, () => wall.enabled = true);
            AssertClears(() => wall.isTrigger = true, () => wall.isTrigger = false);
            AssertClears(() => wall.gameObject.SetActive(false), () => wall.gameObject.SetActive(true));
            AssertClears(() => wall.center = Vector3.up * 9, () => wall.center = Vector3.forward * 2);
            AssertClears(() => wall.size = Vector3.one, () => wall.size = Vector3.one * 5);
            Transform place = wall.transform;
            AssertClears(() => place.position += Vector3.right * 500, () => place.position -= Vector3.right * 500);
            Object.DestroyImmediate(wall.gameObject);
            Assert.IsFalse(IsBlocked(controller));
        }

        [Test]
        public void OneLongMoveMeetsWhatWasFarAway()
        {
            Box(new Vector3(40.5f, 0, 0), new Vector3(1, 9, 9));
            controller.Move(Vector3.right * 45, Dt);
            Assert.AreEqual(40 - Clearance, controller.transform.position.x, Close);
        }

        [Test]
        public void TheLayerMatrixAndExceptionsHold()
        {
            BoxCollider wall = Wall();
            AssertClears(
                () => Physics.IgnoreCollision(controller, wall, true),
                () => Physics.IgnoreCollision(controller, wall, false));
            Physics.IgnoreLayerCollision(0, Layer, true);
            AssertClears(() => wall.gameObject.layer = Layer, () => wall.gameObject.layer = 0);
            wall.gameObject.layer = Layer;
            AssertClears(() => { }, () => Physics.IgnoreLayerCollision(0, Layer, false));
        }

        [UnityTest]
        public IEnumerator TheLayerMatrixAlsoReachesLayersThatUnityHasNothingOn()
        {
            World world = FootholdScene.main.world;
            Walk(controller, 0);
            Physics.IgnoreLayerCollision(0, Layer, true);
            Walk(controller, 0);
            Assert.AreEqual(0ul, world.GetDesc(controller.handle).Mask >> Layer & 1);

            Physics.IgnoreLayerCollision(0, Layer, false);
            ColliderDesc desc = ColliderDesc.Default;
            (desc.Position, desc.Layers) = (new Vector3(3.5f, 0, 0).ToPosition(), 1ul << Layer);
            ColliderHandle wall = world.CreateBox(desc, new Vec3(0.5f, 9, 9));
            yield return null;
            controller.Move(Vector3.right * 5, Dt);
            world.DestroyCollider(wall);
            Assert.AreEqual(3 - Clearance, controller.transform.position.x, Close);
        }

        [Test]
        public void LayerOverridesAreDecidedByPriority()
        {
            BoxCollider wall = Wall();
            wall.gameObject.layer = Layer;
            AssertClears(() => controller.excludeLayers = 1 << Layer, () => controller.excludeLayers = 0);
            AssertClears(() => Physics.IgnoreLayerCollision(0, Layer, true), () => wall.includeLayers = 1);
            AssertClears(() => controller.excludeLayers = 1 << Layer, () => wall.layerOverridePriority = 1);
        }

        [Test]
        public void CharactersBlockEachOtherUnlessToldNotTo()
        {
            FootholdController other = Controller(3);
            Assert.IsTrue(IsBlocked(controller));
            AssertClears(() => other.detectCollisions = false, () => other.detectCollisions = true);
            AssertClears(
                () => Physics.IgnoreCollision(controller, other, true),
                () => Physics.IgnoreCollision(controller, other, false));
            AssertClears(() => other.enabled = false, () => other.enabled = true);
            Transform place = other.transform;
            AssertClears(() => place.position += Vector3.forward * 30, () => place.position -= Vector3.forward * 30);
            controller.detectCollisions = false;
            Assert.IsTrue(IsBlocked(controller), "Its own moves are unaffected.");
        }

        [Test]
        public void ItsOwnChildCollidersDoNotBlockIt()
        {
            Box(new Vector3(0.5f, 1, 0), Vector3.one).transform.SetParent(controller.transform, true);
            AssertNear(new Vector3(4, Standing, 0), Walk(controller, 4));
        }

        [Test]
        public void NorDoesAHitboxWithAKinematicRigidbody()
        {
            BoxCollider hitbox = Box(new Vector3(0.5f, 1, 0), Vector3.one);
            hitbox.transform.SetParent(controller.transform, true);
            hitbox.gameObject.AddComponent<Rigidbody>().isKinematic = true;
            AssertNear(new Vector3(4, Standing, 0), Walk(controller, 4));
        }

        [Test]
        public void IgnoringAnyPartOfAShapeIgnoresTheCharacter()
        {
            var cart = Make<FootholdCharacter>(3.5f, 1.01f, 0);
            BoxCollider[] parts = { cart.gameObject.AddComponent<BoxCollider>(), null };
            (parts[1] = cart.gameObject.AddComponent<BoxCollider>()).size = new Vector3(1, 2, 9);
            cart.SetShape(parts);
            foreach (BoxCollider part in parts)
                AssertClears(
                    () => Physics.IgnoreCollision(controller, part, true),
                    () => Physics.IgnoreCollision(controller, part, false));
        }

        [UnityTest]
        public IEnumerator AnAdditiveSceneBlocksUntilItIsUnloaded()
        {
            Scene added = SceneManager.CreateScene("Added", new CreateSceneParameters(LocalPhysicsMode.None));
            SceneManager.MoveGameObjectToScene(Wall().gameObject, added);
            Assert.IsTrue(IsBlocked(controller));
            int known = FootholdScene.main.colliderCount;
            yield return SceneManager.UnloadSceneAsync(added);
            Assert.Less(FootholdScene.main.colliderCount, known);
            Assert.IsFalse(IsBlocked(controller));
        }

        [UnityTest]
        public IEnumerator ASceneWithItsOwnPhysicsHasItsOwnWorld()
        {
            Scene local = SceneManager.CreateScene("Local", new CreateSceneParameters(LocalPhysicsMode.Physics3D));
            SceneManager.MoveGameObjectToScene(Wall().gameObject, local);
            Assert.IsFalse(IsBlocked(controller));
            SceneManager.MoveGameObjectToScene(Floor().gameObject, local);
            SceneManager.MoveGameObjectToScene(controller.gameObject, local);
            Assert.IsTrue(IsBlocked(controller));

            WorldHandle world = FootholdScene.Of(local).world.Handle;
            yield return SceneManager.UnloadSceneAsync(local);
            Assert.AreEqual(Status.InvalidHandle, Native.fh_world_tick(world, Dt));
        }

        [Test]
        public void AFullSyncMirrorsWhatNoCharacterIsNear()
        {
            BoxCollider far = Box(new Vector3(900, 0, 0), Vector3.one);
            FootholdScene scene = FootholdScene.main;
            var (above, down) = (new Position(900, 5, 0), new Vec3(0, -5, 0));
            Walk(controller, 1);
            Assert.IsFalse(scene.world.CastRay(above, down, out _));
            scene.SyncAll();
            Assert.IsTrue(scene.world.CastRay(above, down, out Hit hit));
            Assert.AreSame(far, scene.GetCollider(hit.UserData));
            Object.DestroyImmediate(far);
            scene.SyncAll();
            Assert.IsFalse(scene.world.CastRay(above, down, out _));
        }

        void AssertClears(System.Action change, System.Action undo)
        {
            change();
            Assert.IsFalse(IsBlocked(controller), "It is still blocked after the change.");
            undo();
            Assert.IsTrue(IsBlocked(controller), "It is not blocked after the change was undone.");
        }
    }
}
