using System;
using System.Linq;
using System.Reflection;
using Foothold;
using Foothold.Core;
using Foothold.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>With every public field changed, no setting of the library is left at its default.</summary>
public sealed class InspectorTests : SceneFixture
{
    // The last has no effect on a tick.
    const CharacterFlags Automatic = CharacterFlags.Events | CharacterFlags.HostMoved | CharacterFlags.MoveInPasses;

    [Test]
    public void ACharacterShowsEverySetting()
    {
        var character = new GameObject("Character").AddComponent<FootholdCharacter>();
        ChangeFields(character, nameof(character.key), nameof(character.ridePlatforms));
        ChangeFields(character.gameObject.AddComponent<FootholdSteering>());
        (character.radius, character.height, character.skinWidth) = (0.4f, 1.5f, 0.02f);
        (character.slopeLimit, character.stepOffset, character.detectCollisions) = (50, 0.2f, false);
        Engine.FixedStep();

        World world = character.footholdScene.world;
        CharacterDesc desc = world.GetDesc(character.handle);
        AssertAllChanged(desc, CharacterDesc.Default, nameof(desc.Position));
        CharacterFlags all = Enum.GetValues(typeof(CharacterFlags)).Cast<CharacterFlags>().Aggregate((a, b) => a | b);
        Assert.AreEqual(all & ~Automatic, desc.Flags);
        AssertAllChanged(world.GetSteering(character.handle), SteeringDesc.Default);
    }

    [Test]
    public void AControllerHasNoTurnSpeed() => Assert.IsNull(typeof(FootholdController).GetField("turnSpeed"));

    [Test]
    public void ACrawlerAndAGraphShowEverySetting()
    {
        var character = new GameObject("Crawler").AddComponent<FootholdCharacter>();
        var graph = new GameObject("Graph").AddComponent<FootholdSurfaceGraph>();
        ChangeFields(character.gameObject.AddComponent<FootholdCrawler>());
        ChangeFields(graph);
        Engine.FixedStep();

        World world = character.footholdScene.world;
        AssertAllChanged(world.GetCrawlerDesc(character.handle), CrawlerDesc.Default);
        AssertAllChanged(world.GetDesc(graph.handle), GraphDesc.Default);
    }

    [Test]
    public void MovesShowEverySetting()
    {
        var moves = new GameObject("Moves").AddComponent<FootholdMoves>();
        ChangeFields(moves);
        Engine.FixedStep();
        MovesDesc desc = FootholdScene.main.world.GetMoves(moves.GetComponent<FootholdCharacter>().handle);
        AssertAllChanged(desc, MovesDesc.Default);
        Assert.AreEqual(Enum.GetValues(typeof(MovesFlags)).Cast<MovesFlags>().Aggregate((a, b) => a | b), desc.Flags);
    }

    [Test]
    public void ANavmeshShowsEverySetting()
    {
        var navmesh = new GameObject("Navmesh").AddComponent<FootholdNavmesh>();
        ChangeFields(navmesh);
        NavmeshDesc desc = FootholdScene.main.world.GetNavmeshDesc(navmesh.handle);
        AssertAllChanged(desc, NavmeshDesc.Default, nameof(desc.Character), nameof(desc.Platform));
    }

    [Test]
    public void TheAssistsStepSettingsDecideWhatItClimbs()
    {
        Floor();
        Box(new Vector3(1.52f, 0.1f, 0), new Vector3(2, 0.2f, 4));
        Box(new Vector3(1.82f, 1, 0), new Vector3(2, 2, 4));
        Physics.SyncTransforms();
        bool Lifts(Action<FootholdRigidbodyAssist> change)
        {
            var capsule = Make<CapsuleCollider>(0, 1, 0);
            (capsule.radius, capsule.height) = (0.5f, 2);
            capsule.gameObject.AddComponent<Rigidbody>();
            var assist = capsule.gameObject.AddComponent<FootholdRigidbodyAssist>();
            assist.feelers.mode = FeelerMode.Off;
            change(assist);
            assist.Assist(Vector3.right);
            bool lifts = assist.isLifting;
            UnityEngine.Object.DestroyImmediate(capsule.gameObject);
            return lifts;
        }

        Assert.IsTrue(Lifts(_ => { }));
        Assert.IsFalse(Lifts(assist => assist.stepHeight = 0.1f));
        Assert.IsFalse(Lifts(assist => assist.stepFeelerHeight = 0.25f));
        Assert.IsFalse(Lifts(assist => assist.stepCheckDistance = 0.4f));
        Assert.IsFalse(Lifts(assist => assist.groundLayers = 0));
    }

    [Test]
    public void AControllerLosesSpeedToWallFriction()
    {
        Floor();
        Box(new Vector3(1.1f, 1, 0), new Vector3(1, 2, 40));
        FootholdController controller = Controller();
        float Slide(float friction)
        {
            controller.wallFriction = friction;
            float start = controller.transform.position.z;
            for (int i = 0; i < 30; i++)
                controller.Move(new Vector3(2, 0, 2) * Dt, Dt);
            return controller.transform.position.z - start;
        }

        float free = Slide(0);
        Assert.AreEqual(free / 2, Slide(0.5f), 0.02f);
    }

    static void ChangeFields(object owner, params string[] except)
    {
        foreach (FieldInfo field in owner.GetType().GetFields().Where(field => !except.Contains(field.Name)))
        {
            object value = field.GetValue(owner);
            if (value is FeelerSettings)
                ChangeFields(value);
            field.SetValue(owner, value switch
            {
                bool on => !on,
                int count => count + 1,
                // Downwards where it is at the top of its range, as an angle of 180 is.
                float number => number + (number >= 1.6f ? -0.125f : 0.125f),
                Vector3 vector => vector + Vector3.forward,
                LayerMask _ => (LayerMask)1,
                Enum choice => Enum.ToObject(field.FieldType, Convert.ToInt32(choice) + 1),
                _ => value,
            });
        }
    }

    static void AssertAllChanged<T>(T desc, T defaults, params string[] except)
    {
        foreach (FieldInfo field in typeof(T).GetFields().Where(field => !except.Contains(field.Name)))
            Assert.AreNotEqual(field.GetValue(defaults), field.GetValue(desc), field.Name);
    }
}
