using System.Linq;
using System.Reflection;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

/// <summary>What the package tells and shows its user.</summary>
public sealed class ReportTests : SceneFixture
{
    [Test]
    public void AnUnknownColliderIsNamedOnce()
    {
        Transform floor = Floor().transform;
        Make<NovelCollider>(1, 0, 0).transform.SetParent(floor, true);
        ExpectError("cannot mirror the NovelCollider on 'BoxCollider/NovelCollider'");
        Walk(Controller(), 2);
    }

    [Test]
    public void ARefusedMeshIsNamedOnceAndMirroredWhenMended()
    {
        MeshCollider collider = Collide(MeshOf(new[] { Vector3.zero, Vector3.forward, Vector3.right }, 0, 1, 7));
        ExpectError("cannot mirror the MeshCollider on 'MeshCollider'.* 7");
        long reads = Engine.MeshReads;
        Assert.AreEqual(Nothing, GroundAt(0.2f, 0.2f) / 2 + GroundAt(0.2f, 0.2f) / 2, Close);
        Assert.AreEqual(reads + 1, Engine.MeshReads);
        collider.sharedMesh = Ramp(0);
        Assert.AreEqual(0, GroundAt(0.2f, 0.2f), Close);
    }

    [Test]
    public void AColliderWithARefusedPoseIsNamedAndComesBack()
    {
        Floor();
        Transform wall = Wall().transform;
        FootholdController controller = Controller();
        Assert.IsTrue(IsBlocked(controller));
        wall.position += Vector3.up * 1e12f;
        ExpectError("cannot mirror the BoxCollider.*position");
        Assert.IsFalse(IsBlocked(controller));
        wall.position = new Vector3(3.5f, 2, 0);
        Assert.IsTrue(IsBlocked(controller));
    }

    [Test]
    public void TreesAreNamedIfTheyCannotBeMirroredAndLeftOutIfSwitchedOff()
    {
        GameObject tree = Make<CapsuleCollider>(500, 0, 0).gameObject;
        tree.GetComponent<CapsuleCollider>().height = 9;
        tree.AddComponent<MeshCollider>();
        var terrain = Make<TerrainCollider>(-13, 0, -16);
        terrain.TreeCollidersAreOn = false;
        terrain.terrainData = new TerrainData
        {
            size = Vector3.one * 32,
            treePrototypes = new[] { new TreePrototype { prefab = tree } },
            treeInstances =
                new[] { new TreeInstance { position = new Vector3(0.5f, 0, 0.5f), widthScale = 1, heightScale = 1 } },
        };
        ExpectError("its tree 'CapsuleCollider' has a MeshCollider");
        FootholdController controller = Controller();
        Assert.IsFalse(IsBlocked(controller));
        terrain.TreeCollidersAreOn = true;
        FootholdScene.main.Refresh(terrain);
        Assert.IsTrue(IsBlocked(controller));
    }

    [Test]
    public void GizmosShowTheProbesAndTheMirror()
    {
        Floor();
        Wall();
        FootholdController controller = Controller();
        Gizmos.Lines.Clear();
        Walk(controller, 1);
        Engine.Broadcast("OnDrawGizmos");
        Assert.AreEqual(0, Gizmos.Lines.Count);

        controller.drawDebugRays = controller.drawMirroredColliders = true;
        controller.Move(Vector3.right * 3, Dt);
        Engine.Broadcast("OnDrawGizmos");
        Assert.IsTrue(
            Gizmos.Lines.Any(line => line.color.Equals(Color.red) && Mathf.Abs(line.to.x - (3 - Clearance)) < Close));
        Assert.IsTrue(Gizmos.Lines.Any(line => line.color.Equals(Color.cyan) && line.to == new Vector3(3, 4, 10)));

        Gizmos.Lines.Clear();
        Engine.Broadcast("OnDrawGizmosSelected");
        Assert.AreEqual(4, Gizmos.Lines.Count(line => line.to - line.from == Vector3.up));
    }

    [Test]
    public void GizmosShowACylinderOrAStiltInPlaceOfTheCapsule()
    {
        var character = Make<FootholdCharacter>(0, 0, 0);
        GameObject child = Make<FootholdPart>(0, 2, 0).gameObject;
        child.transform.SetParent(character.transform, false);
        character.SetShape(child.GetComponent<Collider>());
        Gizmos.Lines.Clear();
        Engine.Broadcast("OnDrawGizmosSelected");
        Assert.IsTrue(Gizmos.Lines.Any(line => line.to == new Vector3(0.5f, 2.5f, 0)));

        child.GetComponent<FootholdPart>().form = FootholdPart.Form.Stilt;
        Gizmos.Lines.Clear();
        Engine.Broadcast("OnDrawGizmosSelected");
        AssertNear(Vector3.up * 1.5f, Gizmos.Lines.Single().from);
    }

    [Test]
    public void ALabelOverItsHeadSaysWhatHoldsItBack()
    {
        Floor();
        Box(new Vector3(4, 0, 0), new Vector3(2, 1.2f, 20));
        FootholdController controller = Controller();
        Handles.Labels.Clear();
        Walk(controller, 4);
        Engine.Broadcast("OnDrawGizmos");
        Assert.AreEqual(0, Handles.Labels.Count);

        controller.drawDebugRays = true;
        Vector3 centre = Walk(controller, 4);
        Engine.Broadcast("OnDrawGizmos");
        Assert.AreEqual("step too high", Handles.Labels.Single().text);
        AssertNear(centre + Vector3.up * 1.3f, Handles.Labels[0].position);

        Walk(controller, -1);
        Engine.Broadcast("OnDrawGizmos");
        Assert.AreEqual(1, Handles.Labels.Count);
    }

    [Test]
    public void EverySettingHasATooltipAndEveryNumberARange()
    {
        foreach (Component component in new Component[] { Controller(), Make<FootholdCharacter>(5, 0, 0) })
        {
            foreach (FieldInfo field in Cloner.SerializedFields(component))
            {
                if (field.DeclaringType == typeof(Behaviour) || field.IsDefined(typeof(HideInInspector)))
                    continue;
                Assert.IsTrue(field.IsDefined(typeof(TooltipAttribute)), field.Name);
                bool isBounded = field.IsDefined(typeof(MinAttribute)) || field.IsDefined(typeof(RangeAttribute));
                Assert.IsTrue(isBounded || field.FieldType != typeof(float), field.Name);
            }
        }
    }

    sealed class NovelCollider : Collider
    {
    }
}
