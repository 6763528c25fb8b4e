using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Foothold;
using Foothold.Tests;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;
using UnityEngine.SceneManagement;

/// <summary>Meshes without Read/Write, in the editor and in a build.</summary>
public sealed class BakingTests : SceneFixture
{
    static readonly PropertyInfo EditorReader =
        typeof(FootholdScene).Assembly.GetType("Foothold.MeshGeometry").GetProperty("AcquireInEditor");

    [Test]
    public void ABuildCollidesAsTheEditorDoes()
    {
        Mesh inScene = Locked(Ramp(1)), inPrefab = Locked(Ramp(0.5f)), inClosedScene = Locked(Ramp(0.25f));
        Mesh[] meshes = { inScene, inPrefab, inClosedScene };
        float[] inEditor = Array.ConvertAll(meshes, TopOf);
        Assert.AreEqual(0.5, inEditor[0], 0.01);

        TestRunner.LeavePlayMode();
        Collide(inScene);
        TestRunner.SavePrefab("Assets/Rock.prefab", Collide(inPrefab).gameObject);
        TestRunner.SaveScene("Assets/Level.unity", Collide(inClosedScene).gameObject);
        Build("Assets/Level.unity");
        Assert.AreEqual(1, SceneManager.sceneCount);

        Engine.DestroyEverything();
        TestRunner.EnterPlayMode();
        Assert.AreEqual(string.Join(" ", inEditor), string.Join(" ", meshes.Select(TopInABuild)));
    }

    [Test]
    public void AMeshThatWasNotBakedIsNamedAndCanBeBakedByHand()
    {
        Mesh mesh = Locked(Ramp(0));
        ExpectError("the mesh 'Test mesh' has no Read/Write and was not baked");
        Assert.AreEqual(Nothing, TopInABuild(mesh), Close);
        Bake(mesh);
        Assert.AreEqual(0, TopInABuild(mesh), Close);
    }

    [Test]
    public void ADamagedOrNewerFileIsNamed()
    {
        Mesh mesh = Locked(Ramp(0));
        string file = Bake(mesh);
        byte[] bytes = File.ReadAllBytes(file);
        File.WriteAllBytes(file, bytes.Take(bytes.Length - 1).ToArray());
        ExpectError("has a damaged baked file");
        Assert.AreEqual(Nothing, TopInABuild(mesh), Close);
        bytes[4] = 2;
        File.WriteAllBytes(file, bytes);
        ExpectError("was baked in format 2");
        Assert.AreEqual(Nothing, TopInABuild(mesh), Close);
    }

    [Test]
    public void TwoMeshesThatABuildCouldNotTellApartStopIt()
    {
        Collide(Flipped());
        Collide(Locked(Ramp(1)));
        ExpectError("cannot tell the meshes named 'Test mesh'");
        Assert.Throws<BuildFailedException>(() => Build());
    }

    [Test]
    public void LookAlikesStopABuildOnlyIfBothAreInIt()
    {
        TestRunner.LeavePlayMode();
        Mesh upright = Locked(Ramp(1));
        string file = Bake(upright);
        GameObject flipped = TestRunner.SavePrefab("Assets/A.prefab", Collide(Flipped()).gameObject);
        GameObject used = TestRunner.SavePrefab("Assets/B.prefab", Collide(upright).gameObject);
        Build();
        TestRunner.AssertLogged("(unused) apart in a build");
        Assert.IsFalse(File.Exists(file));

        var spawner = Make<ConverterTests.Renamed>(0, 0, 0);
        spawner.anything = used.transform;
        TestRunner.SaveScene("Assets/Level.unity", spawner.gameObject);
        Build("Assets/Level.unity");

        TestRunner.SavePrefab("Assets/Resources/C.prefab", (GameObject)PrefabUtility.InstantiatePrefab(flipped));
        ExpectError("cannot tell the meshes named 'Test mesh'");
        Assert.Throws<BuildFailedException>(() => Build("Assets/Level.unity"));
        TestRunner.EnterPlayMode();
        Engine.DestroyEverything();
        Assert.AreEqual(0.5, TopInABuild(upright), 0.01);
    }

    [Test]
    public void QuadsAreSplit()
    {
        Mesh mesh = Ramp(0);
        mesh.SetIndices(new[] { 0, 1, 2, 3 }, MeshTopology.Quads, 0);
        Collide(mesh);
        Assert.AreEqual(0, GroundAt(-0.5f, 0.5f), Close);
        Assert.AreEqual(0, GroundAt(0.5f, -0.5f), Close);
    }

    static Mesh Locked(Mesh mesh)
    {
        mesh.UploadMeshData(markNoLongerReadable: true);
        return mesh;
    }

    static string Bake(Mesh mesh)
    {
        Selection.objects = new UnityEngine.Object[] { mesh };
        TestRunner.Click("Tools/Foothold/Bake Meshes");
        return Directory.GetFiles("Assets", "*.bytes", SearchOption.AllDirectories).Single();
    }

    static void Build(params string[] scenes)
    {
        Type baker = TestRunner.Editor.GetTypes().Single(type => type.BaseType == typeof(BuildPlayerProcessor));
        ((BuildPlayerProcessor)Activator.CreateInstance(baker)).PrepareForBuild(new BuildPlayerContext(scenes));
    }

    Mesh Flipped()
    {
        Mesh mesh = Ramp(1);
        mesh.SetIndices(new[] { 0, 2, 1, 0, 3, 2 }, MeshTopology.Triangles, 0);
        return Locked(mesh);
    }

    float TopOf(Mesh mesh)
    {
        MeshCollider collider = Collide(mesh);
        float height = GroundAt(0, 0);
        UnityEngine.Object.DestroyImmediate(collider.gameObject);
        return height;
    }

    float TopInABuild(Mesh mesh)
    {
        object reader = EditorReader.GetValue(null);
        EditorReader.SetValue(null, null);
        try
        {
            return TopOf(mesh);
        }
        finally
        {
            EditorReader.SetValue(null, reader);
        }
    }
}
