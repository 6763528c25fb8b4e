using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>Each kind of collider is where Unity has it.</summary>
    public sealed class ShapeTests : SceneFixture
    {
        // The probe's round foot meets a slope a few millimetres early.
        const float OnASlope = 0.01f;

        [Test]
        public void ABoxTakesItsCentreTurnAndAbsoluteScale()
        {
            BoxCollider box = Box(Vector3.zero, new Vector3(1, 2, 1));
            box.center = new Vector3(1, 0, 0);
            box.transform.localScale = new Vector3(3, -2, 1);
            box.transform.rotation = Quaternion.Euler(0, 0, 90);
            Assert.AreEqual(4.5, GroundAt(1.9f, 0), Close);
            Assert.AreEqual(Nothing, GroundAt(2.1f, 0), Close);
        }

        [Test]
        public void AFlatBoxStillHoldsUp()
        {
            Box(Vector3.up, new Vector3(2, 0, 2));
            Assert.AreEqual(1, GroundAt(0, 0), Close);
        }

        [Test]
        public void ASphereTakesTheLargestScale()
        {
            Make<SphereCollider>(0, 0, 0).transform.localScale = new Vector3(1, 2, -4);
            Assert.AreEqual(2, GroundAt(0, 0), Close);
        }

        [Test]
        public void ACapsuleLiesAlongItsDirection()
        {
            var capsule = Make<CapsuleCollider>(0, 0, 0);
            capsule.height = 4;
            capsule.transform.localScale = new Vector3(1, 2, 3);
            Assert.AreEqual(4, GroundAt(0, 0), Close);
            capsule.direction = 2;
            Assert.AreEqual(1, GroundAt(0, 4.9f), Close);
            capsule.direction = 0;
            Assert.AreEqual(1.5, GroundAt(0.4f, 0), Close);
            Assert.AreEqual(Nothing, GroundAt(0, 2), Close);
        }

        [Test]
        public void AStockControllerIsAnUprightCapsule()
        {
            Make<CharacterController>(0, 0, 0).transform.rotation = Quaternion.Euler(90, 0, 0);
            Assert.AreEqual(1, GroundAt(0, 0), Close);
        }

        [Test]
        public void AMeshBlocksFromItsFrontAloneAlsoWhenMirrored()
        {
            Transform ramp = Collide(Ramp(1)).transform;
            Assert.AreEqual(0.75, GroundAt(0.5f, 0), OnASlope);
            ramp.localScale = new Vector3(-2, 1, 1);
            Assert.AreEqual(0.25, GroundAt(1, 0), OnASlope);
            ramp.rotation = Quaternion.Euler(180, 0, 0);
            Assert.Less(GroundAt(1, 0), Nothing + Close);
        }

        [Test]
        public void AShearedMeshFollowsItsWholeMatrix()
        {
            Transform parent = Keep(new GameObject("Parent")).transform, square = Collide(Ramp(0)).transform;
            square.SetParent(parent, false);
            square.localRotation = Quaternion.Euler(0, 0, 45);
            // Stretched four times along X, the slope of 1 becomes a quarter.
            parent.localScale = new Vector3(4, 1, 1);
            Assert.AreEqual(0.5, GroundAt(2, 0), OnASlope);
            parent.localScale = new Vector3(-4, 1, 1);
            Assert.AreEqual(-0.5, GroundAt(2, 0), OnASlope);
        }

        [Test]
        public void AConvexMeshIsItsHull()
        {
            Vector3[] points =
            {
                new Vector3(-1, 1, -1), new Vector3(0, 1, 2), new Vector3(1, 1, -1), Vector3.down,
            };
            MeshCollider cup = Collide(MeshOf(points, 0, 1, 3, 1, 2, 3, 2, 0, 3));
            Assert.Less(GroundAt(0, 0), 0);
            cup.convex = true;
            Assert.AreEqual(1, GroundAt(0, 0), Close);
        }

        [Test]
        public void AFlatConvexMeshStillHoldsUp()
        {
            Collide(Ramp(0)).convex = true;
            Assert.AreEqual(0, GroundAt(0, 0), Close);
        }

        [Test]
        public void AnEditedMeshIsReadAgain()
        {
            Vector3[] points =
            {
                new Vector3(-1, 0, -1), new Vector3(0, 0, 2), new Vector3(1, 0, -1), Vector3.up * 5,
            };
            Mesh mesh = MeshOf(points, 0, 1, 2);
            MeshCollider collider = Collide(mesh);
            Collide(mesh, 20);
            Assert.AreEqual(0, GroundAt(0, 0) + GroundAt(20, 0), 2 * Close);

            // Lowering the triangle changes the mesh's bounds, which is noticed.
            Raise(-1);
            Assert.AreEqual(-1, GroundAt(0, 0), Close);
            Assert.AreEqual(-1, GroundAt(20, 0), Close);

            // Another triangle within the same bounds is not, until it is announced.
            mesh.SetIndices(new[] { 0, 3, 2 }, MeshTopology.Triangles, 0);
            collider.sharedMesh = mesh;
            FootholdScene.main.Refresh(collider);
            Assert.AreEqual(Nothing, GroundAt(0, 1), Close);
            Assert.AreEqual(Nothing, GroundAt(20, 1), Close);

            void Raise(float height)
            {
                for (int i = 0; i < 3; i++)
                    points[i].y = height;
                mesh.vertices = points;
                collider.sharedMesh = mesh;
            }
        }

        [Test]
        public void ATerrainHasItsHeightsHolesAndEdits()
        {
            TerrainData data = Terrain(new Vector3(-10, 1, -20));
            data.SetHeights(100, 30, new float[,] { { 0.25f, 0.25f }, { 0.25f, 0.25f } });
            data.SetHoles(70, 5, new bool[1, 1]);
            Assert.AreEqual(1 + 2, GroundAt(-10 + 100.5f, -20 + 2 * 30.5f), Close);
            Assert.AreEqual(Nothing, GroundAt(-10 + 70.5f, -20 + 2 * 5.5f), Close);
            Assert.AreEqual(1, GroundAt(-10 + 5.5f, -20 + 2 * 70.5f), Close);

            data.SetHoles(70, 5, new[,] { { true } });
            Assert.AreEqual(1, GroundAt(-10 + 70.5f, -20 + 2 * 5.5f), Close);
            // Only the cell's far corner rises, so its centre is on the diagonal that Unity draws to that corner.
            data.SetHeights(71, 6, new[,] { { 0.125f } });
            Assert.AreEqual(1.5, GroundAt(-10 + 70.5f, -20 + 2 * 5.5f), OnASlope);
        }

        [Test]
        public void AWalkAcrossATerrainsTilesIsLevelAndLosesNoSpeed()
        {
            Terrain(new Vector3(-62, 0, -126));
            FootholdController controller = Controller();
            AssertNear(new Vector3(4, Standing, 4), Walk(controller, 4, 4));
        }

        [Test]
        public void AnEditAcrossFourTilesIsWrittenIntoEach()
        {
            TerrainData data = Terrain(new Vector3(-64, 0, -128));
            FootholdController controller = Controller();
            Walk(controller, 0);
            Core.ColliderHandle before = controller.state.GroundCollider;
            data.SetHeights(63, 63, Heights(3, 0.025f));
            for (int corner = 0; corner < 4; corner++)
            {
                controller.transform.position = new Vector3(corner % 2 - 0.5f, 2, corner / 2 - 0.5f);
                Assert.AreEqual(0.2f + Standing, Walk(controller, 0).y, Close);
            }

            Assert.AreEqual(controller.groundCollider, FootholdScene.main.GetCollider(
                FootholdScene.main.world.GetDesc(before).UserData));
        }

        [Test]
        public void ASolidTerrainLiftsOutWhoeverIsUnderItAndItsSeamsAreLevel()
        {
            TerrainData data = Terrain(new Vector3(-62, 0, -126));
            FootholdController controller = Controller();
            Walk(controller, 0);
            controller.groundCollider.gameObject.AddComponent<FootholdSolidTerrain>();
            AssertNear(new Vector3(4, Standing, 4), Walk(controller, 4, 4));
            data.SetHeights(55, 55, Heights(20, 1));
            AssertNear(new Vector3(4, 8 + Standing, 4), Walk(controller, 0));

            data.SetHoles(70, 5, new bool[2, 2]);
            Assert.AreEqual(Nothing, GroundAt(-62 + 71, -126 + 2 * 6), Close);
            // Under a tile that no one has come near.
            controller.transform.position = new Vector3(-50, -100, -100);
            AssertNear(new Vector3(-50, Standing, -100), Walk(controller, 0));
        }

        [Test]
        public void ATerrainsTreesBlock()
        {
            var trunk = Make<CapsuleCollider>(500, 0, 0);
            (trunk.center, trunk.height) = (Vector3.up * 2, 14);
            TerrainData data = Data();
            data.treePrototypes = new[] { new TreePrototype { prefab = trunk.gameObject } };
            data.treeInstances =
                new[] { new TreeInstance { position = new Vector3(0.5f, 0, 0.5f), widthScale = 8, heightScale = 1 } };
            // The tree is at x = 7, on a tile that the controller never comes near.
            Make<TerrainCollider>(7 - 64, 0, -128).terrainData = data;
            Assert.AreEqual(3 - Clearance, Walk(Controller(), 4).x, Close);
        }

        [Test]
        public void ATreeGoesUpWithItsGround()
        {
            var trunk = Make<CapsuleCollider>(500, 0, 0);
            (trunk.center, trunk.height) = (Vector3.up * 2, 4);
            TerrainData data = Terrain(new Vector3(-32, 0, -64));
            data.treePrototypes = new[] { new TreePrototype { prefab = trunk.gameObject } };
            var tree = new TreeInstance { position = new Vector3(0.25f, 0, 0.25f), widthScale = 1, heightScale = 1 };
            data.treeInstances = new[] { tree };
            Assert.AreEqual(4, GroundAt(0, 0), Close);
            tree.position.y = 0.25f;
            data.treeInstances = new[] { tree };
            data.SetHeights(31, 31, Heights(3, 0.25f));
            Assert.AreEqual(2 + 4, GroundAt(0, 0), Close);
        }

        static float[,] Heights(int side, float height)
        {
            var heights = new float[side, side];
            for (int i = 0; i < heights.Length; i++)
                heights[i / side, i % side] = height;
            return heights;
        }

        TerrainData Data() => Keep(new TerrainData { heightmapResolution = 129, size = new Vector3(128, 8, 256) });

        TerrainData Terrain(Vector3 corner)
        {
            var collider = Make<TerrainCollider>(corner.x, corner.y, corner.z);
            return collider.gameObject.AddComponent<Terrain>().terrainData = collider.terrainData = Data();
        }
    }
}
