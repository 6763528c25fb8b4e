using System.Linq;
using Foothold;
using Foothold.Core;
using Foothold.Tests;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

/// <summary>The Bake button, what its asset does in play, and gizmos.</summary>
public sealed class NavmeshEditorTests : NavmeshFixture
{
    FootholdNavmesh Baked(System.Action furnish = null)
    {
        TestRunner.LeavePlayMode();
        FootholdNavmesh navmesh = Rooms();
        furnish?.Invoke();
        TestRunner.Inspect(navmesh, press: true);
        return navmesh;
    }

    static void StartPlaying()
    {
        TestRunner.EnterPlayMode();
        foreach (GameObject each in Engine.Objects.ToArray())
            each.SetActive(true);
    }

    [Test]
    public void TheAssetServesAtOnceAndOnlyWhatDiffersIsBakedAgain()
    {
        FootholdNavmesh navmesh = Baked(() =>
        {
            Make<FootholdNavArea>(-6, 0, -5).cost = 2;
            // Its shape is in the doorway, and is no part of the level.
            Make<FootholdCharacter>(0, 0, 0).SetShape(Made<FootholdCharacter>()[0].gameObject.AddComponent<BoxCollider>());
        });
        Assert.AreEqual("Assets/Foothold/Navmeshes/Navmesh.asset", AssetDatabase.GetAssetPath(navmesh.data));
        StartPlaying();
        Assert.AreEqual("near", Way(navmesh));
        uint unchanged = navmesh.Bake().Work;
        Door();
        uint door = navmesh.Bake().Work;
        Assert.AreEqual("far", Way(navmesh));
        (navmesh.enabled, navmesh.data, navmesh.enabled) = (false, null, true);
        uint whole = navmesh.Bake().Work;
        Assert.Less(unchanged, whole / 20);
        Assert.Less(door, whole * 0.8);
        Assert.IsFalse(Debug.Messages.Any(message => message.type == LogType.Warning));
    }

    [Test]
    public void ALoadedMeshKeepsItsGroundWhileTheSceneIsStillBeingRead()
    {
        FootholdNavmesh navmesh = Baked();
        navmesh.collidersPerStep = 1;
        StartPlaying();
        for (int frame = 0; frame < 30; frame++, Engine.Frame())
            Assert.AreEqual("near", Way(navmesh));
        StringAssert.Contains("100% baked", TestRunner.Inspect(navmesh, press: false));
    }

    [Test]
    public void AreasAndLinksThatHaveLeftTheSceneLeaveTheLoadedMesh()
    {
        FootholdNavmesh navmesh = Baked(() =>
        {
            Make<FootholdNavArea>(0, 0, 0).closed = true;
            Make<FootholdNavLink>(-4, 0, 0);
        });
        Object.DestroyImmediate(Made<FootholdNavArea>()[0]);
        Object.DestroyImmediate(Made<FootholdNavLink>()[0]);
        StartPlaying();
        navmesh.Bake();
        Assert.AreEqual("near", Way(navmesh));
        Assert.IsTrue(navmesh.GetLinks().All(link => link.Key == 0));
    }

    [Test]
    public void AnAssetWithOtherSettingsOrDamagedBytesIsNamedAndNotUsed()
    {
        FootholdNavmesh navmesh = Baked();
        (navmesh.radius, navmesh.height) = (1.5f, 3);
        StartPlaying();
        navmesh.Bake();
        TestRunner.AssertLogged("baked with other settings");
        Assert.AreEqual("none", Way(navmesh));

        (navmesh.enabled, navmesh.radius, navmesh.height, navmesh.enabled) = (false, 0.3f, 1.8f, true);
        ((byte[])Cloner.SerializedFields(navmesh.data).First(it => it.Name == "m_Bytes").GetValue(navmesh.data))[40] ^= 1;
        navmesh.Bake();
        TestRunner.AssertLogged("damaged");
        Assert.AreEqual("near", Way(navmesh));
    }

    [Test]
    public void BakingAgainKeepsTheAssetUnlessACopySharesItAndCancellingChangesNothing()
    {
        FootholdNavmesh navmesh = Baked();
        FootholdNavmeshData first = navmesh.data;
        byte[] open = first.bytes.ToArray();
        Door();
        (EditorUtility.Answer, navmesh.cellSize) = (1, 0.02f);
        TestRunner.Inspect(navmesh, press: true);
        Assert.IsTrue(open.SequenceEqual(first.bytes.ToArray()));

        (EditorUtility.Answer, navmesh.cellSize) = (0, 0);
        TestRunner.Inspect(navmesh, press: true);
        Assert.IsTrue(navmesh.data == first && !open.SequenceEqual(first.bytes.ToArray()));
        var copy = Object.Instantiate(navmesh.gameObject).GetComponent<FootholdNavmesh>();
        copy.transform.position = Vector3.up * 50;
        TestRunner.Inspect(copy, press: true);
        Assert.AreEqual("Assets/Foothold/Navmeshes/Navmesh 1.asset", AssetDatabase.GetAssetPath(copy.data));
        TestRunner.AssertLogged("No collider on its layers");
    }

    [Test]
    public void AShipsAssetServesWhereverTheShipStarts()
    {
        TestRunner.LeavePlayMode();
        FootholdNavmesh navmesh = Rooms();
        Made<BoxCollider>().ForEach(part => part.transform.SetParent(navmesh.transform, true));
        navmesh.platform = Made<BoxCollider>()[0];
        TestRunner.Inspect(navmesh, press: true);
        (navmesh.transform.position, navmesh.transform.rotation) = (Vector3.one * 100, Quaternion.Euler(0, 40, 0));
        StartPlaying();
        Vector3 from = navmesh.transform.TransformPoint(West), to = navmesh.transform.TransformPoint(East);
        Assert.AreEqual(10, navmesh.FindPath(from, to, corners).Length, 0.01);
    }

    [Test]
    public void GizmosShowTheAssetAndThenTheLiveMeshWithItsAgentsPaths()
    {
        FootholdNavmesh navmesh = Baked(() => Make<FootholdNavLink>(-4, 0, 4));
        float Drawn(Color color)
        {
            Gizmos.Lines.Clear();
            navmesh.Call("OnDrawGizmosSelected");
            return Gizmos.Lines.Where(line => line.color.Equals(color)).Sum(line => (line.to - line.from).magnitude);
        }

        // Round the floor and the two walls, a little way in.
        float edges = Drawn(Color.cyan);
        Assert.AreEqual(60 + 12 + 10, edges, 4);
        Assert.AreEqual(2, Drawn(new Color(1, 0, 1)), Close);
        StartPlaying();
        Door();
        navmesh.Bake();
        FootholdSteering agent = Agent(navmesh, West);
        agent.Seek(East);
        TestRunner.Play(0.1f);
        Assert.Greater(Mathf.Abs(edges - Drawn(Color.cyan)), 0.1);
        Assert.AreEqual(15, Drawn(new Color(1, 1, 1)), 0.6);
    }

    [Test]
    public void AHitboxOnABakedLayerIsNamed()
    {
        FootholdSteering agent = Agent(Rooms(), West);
        Box(West + Vector3.up, Vector3.one / 4).transform.SetParent(agent.transform, true);
        Engine.FixedStep();
        TestRunner.AssertLogged("will cut a hole");
    }

    [Test]
    public void AMeshThatReadsALiftLeavesNoControllerBehind()
    {
        Time.FrameTime = 1f / 15;
        Rooms();
        BoxCollider lift = Box(new Vector3(-5, 1, 0), new Vector3(3, 0.2f, 3));
        var rider = Make<FootholdController>(-5, 1.1f + Standing, 0);
        rider.ridePlatforms = true;
        for (int frame = 0; frame < 30; frame++)
        {
            rider.Move(Vector3.down * 0.01f, 3 * Dt);
            for (int step = 0; step < 3; step++)
            {
                lift.transform.position += Vector3.forward * 0.04f;
                Engine.FixedStep();
            }
        }

        rider.Move(Vector3.down * 0.01f, 3 * Dt);
        Assert.AreEqual(lift.transform.position.z, rider.transform.position.z, 0.01);
    }
}
