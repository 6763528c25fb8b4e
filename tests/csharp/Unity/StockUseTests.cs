using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

/// <summary>The list of what still uses CharacterController, and the references that it offers.</summary>
public sealed class StockUseTests
{
    const string List = "Tools/Foothold/List Uses of CharacterController";
    const string Definition = "Assets/Game/Game.asmdef";

    [Test]
    public void UsesAreListedByFileAndLineWhateverEndsALine()
    {
        Directory.CreateDirectory("Assets/Scripts");
        Directory.CreateDirectory("Assets/Samples~");
        File.WriteAllText("Assets/Samples~/Hidden.cs", "CharacterController stock;");
        foreach (string ending in new[] { "\n", "\r\n", "\r" })
        {
            Debug.Messages.Clear();
            File.WriteAllText("Assets/Scripts/Player.cs", string.Join(
                ending,
                "/* A CharacterController",
                "   in a comment. */ MyCharacterController mine; // CharacterController",
                "string url = \"a://b\"; CharacterController stock = GetComponent<CharacterController>();",
                "void OnControllerColliderHit(ControllerColliderHit hit) { }"));
            TestRunner.Click(List);
            var listed = Debug.Messages.Where(message => message.text.StartsWith("<a")).Select(
                message => message.text.Split('>', 2)[1]);
            Assert.AreEqual(
                "Assets/Scripts/Player.cs:3</a>: rename CharacterController to FootholdController\n" +
                "Assets/Scripts/Player.cs:4</a>: rename OnControllerColliderHit to OnFootholdColliderHit\n" +
                "Assets/Scripts/Player.cs:4</a>: rename ControllerColliderHit to FootholdColliderHit",
                string.Join("\n", listed));
        }
    }

    // This program stands for a package: it has scripts, and no source under Assets.
    [Test]
    public void ClassesInPackagesAreListedButNotFootholdsOwn()
    {
        TestRunner.Click(List);
        string listed = Debug.Messages.Single(message => message.text.Contains("these classes in")).text;
        StringAssert.Contains("in UnityTests use CharacterController", listed);
        StringAssert.Contains(nameof(ConverterTests), listed);
        Assert.IsFalse(listed.Contains(nameof(TreeTests)));
    }

    [Test]
    public void AnAssemblyDefinitionGainsTheReferencesThatItLacksInItsOwnStyle()
    {
        const string both = "'Foothold.Unity', 'Foothold.Core'";
        string unity = AssetDatabase.AssetPathToGUID("Packages/Foothold.Unity.asmdef");
        string core = AssetDatabase.AssetPathToGUID("Packages/Foothold.Core.asmdef");
        foreach ((string before, string after) in new[]
        {
            ("{'name': 'Game'}", $"{{ 'references': [{both}],'name': 'Game'}}"),
            ("{'references' : [\r\n], 'new': [1]}", $"{{'references' : [{both}], 'new': [1]}}"),
            ("{'references': null}", $"{{'references': [{both}]}}"),
            ("{'references': ['Foothold.Unity']}", "{'references': ['Foothold.Core','Foothold.Unity']}"),
            ("{'references': ['GUID:1']}", $"{{'references': ['GUID:{unity}', 'GUID:{core}','GUID:1']}}"),
        })
        {
            Assert.AreEqual(after, Offered(before));
            EditorUtility.Question = null;
            Assert.AreEqual(after, Offered(after));
            Assert.IsNull(EditorUtility.Question);
        }
    }

    [Test]
    public void OneThatIsDeclinedBrokenOrHasNoUseIsLeftAlone()
    {
        Assert.AreEqual("{'name': 'Game'}", Offered("{'name': 'Game'}", script: "// CharacterController"));
        Assert.AreEqual("{'references': ['A'", Offered("{'references': ['A'"));
        TestRunner.AssertLogged("They cannot be added for you: it is not valid JSON");
        EditorUtility.Answer = 1;
        Assert.AreEqual("{'name': 'Game'}", Offered("{'name': 'Game'}", script: "FootholdController renamed;"));
        StringAssert.Contains(Definition, EditorUtility.Question);
    }

    static string Offered(string definition, string script = "CharacterController stock;")
    {
        Directory.CreateDirectory("Assets/Game/Player");
        File.WriteAllText("Assets/Game/Player/Motor.cs", script);
        File.WriteAllText(Definition, definition.Replace('\'', '"'));
        TestRunner.Click(List);
        return File.ReadAllText(Definition).Replace('"', '\'');
    }
}
