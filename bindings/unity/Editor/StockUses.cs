using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>Finds the scripts that still name Unity's controller.</summary>
    static class StockUses
    {
        static readonly Regex Use = new Regex(@"\b(CharacterController|(On)?ControllerColliderHit)\b");

        // Strings and characters are matched so that a "//" within one starts no comment.
        static readonly Regex CommentOrLiteral =
            new Regex(@"(?<comment>//[^\n]*|/\*[\s\S]*?\*/)|@""(""""|[^""])*""|""(\\.|[^""\\\n])*""|'(\\.|[^'\\\n])+'");

        [MenuItem("Tools/Foothold/List Uses of CharacterController")]
        public static void List()
        {
            int count = 0;
            string[] files = Directory.GetFiles("Assets", "*.cs", SearchOption.AllDirectories);
            foreach (string file in files.OrderBy(file => file))
            {
                string path = file.Replace('\\', '/');
                string[] lines = CommentOrLiteral.Replace(File.ReadAllText(file), BlankIfComment).Split('\n');
                for (int line = 1; line <= lines.Length; line++)
                {
                    foreach (string name in Use.Matches(lines[line - 1]).Select(match => match.Value).Distinct())
                    {
                        string renamed = name.Replace("CharacterController", nameof(FootholdController))
                            .Replace("ControllerColliderHit", nameof(FootholdColliderHit));
                        Debug.LogWarning(
                            $"<a href=\"{path}\" line=\"{line}\">{path}:{line}</a>: rename {name} to {renamed}");
                        count++;
                    }
                }
            }

            Debug.Log($"Foothold: uses of CharacterController and its hit left in scripts: {count}.");
        }

        static string BlankIfComment(Match match) =>
            match.Groups["comment"].Success ? Regex.Replace(match.Value, @"[^\n]", " ") : match.Value;
    }
}
