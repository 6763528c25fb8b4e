using System;
using System.Collections.Generic;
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
        static readonly Regex UseOfOurs = new Regex(@"\bFoothold(Controller|ColliderHit)\b");

        // Strings and characters are matched so that a "//" within one starts no comment.
        static readonly Regex CommentOrLiteral =
            new Regex(@"(?<comment>//[^\n]*|/\*[\s\S]*?\*/)|@""(""""|[^""])*""|""(\\.|[^""\\\n])*""|'(\\.|[^'\\\n])+'");

        [MenuItem("Tools/Foothold/List Uses of CharacterController")]
        static void ListAndOfferReferences()
        {
            List();
            AssemblyDefinitions.OfferReferences(
                Scripts().Where(script => Use.IsMatch(script.code) || UseOfOurs.IsMatch(script.code))
                    .Select(script => script.path));
        }

        /// <summary>Returns how many classes use it, in packages and DLLs too.</summary>
        public static int List()
        {
            int count = Scripts().Sum(script => LogUses(script.path, script.code.Split('\n')));
            int classes = 0;
            foreach (IGrouping<string, Type> assembly in new CompiledUses().InProject())
            {
                classes += assembly.Count();
                Debug.LogWarning(
                    $"Foothold: these classes in {assembly.Key} use CharacterController, and will not find a " +
                    $"FootholdController: {string.Join(", ", assembly.Select(type => type.Name))}.");
            }

            Debug.Log(
                $"Foothold: uses of CharacterController and its hit left in scripts under Assets: {count}. " +
                $"Classes that use them, in packages and DLLs too: {classes}.");
            return classes;
        }

        static IEnumerable<(string path, string code)> Scripts() =>
            from file in Directory.GetFiles("Assets", "*.cs", SearchOption.AllDirectories)
            let path = file.Replace('\\', '/')
            // Unity does not import these.
            where !path.Contains("/.") && !path.Contains("~/")
            orderby path
            select (path, CommentOrLiteral.Replace(string.Join("\n", File.ReadAllLines(path)), BlankIfComment));

        static int LogUses(string path, string[] lines)
        {
            int count = 0;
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

            return count;
        }

        static string BlankIfComment(Match match) =>
            match.Groups["comment"].Success ? Regex.Replace(match.Value, @"[^\n]", " ") : match.Value;
    }
}
