using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEngine;

namespace Foothold.Editor
{
    /// <summary>A script under an assembly definition sees only the assemblies that the definition names.</summary>
    static class AssemblyDefinitions
    {
        static readonly string[] Ours = { "Foothold.Unity", "Foothold.Core" };

        // The text is edited in place, since JsonUtility would drop the keys that it does not know.
        static readonly Regex References = new Regex(@"""references""\s*:\s*(?<value>null|\[(?<list>[^\]]*)\])");

        public static void OfferReferences(IEnumerable<string> scripts)
        {
            var edits = new List<(string path, string text)>();
            foreach (string path in scripts.Select(CompilationPipeline.GetAssemblyDefinitionFilePathFromScriptPath)
                .Where(path => !string.IsNullOrEmpty(path)).Distinct())
            {
                string text = File.ReadAllText(path), edited = WithReferences(text);
                if (edited == text)
                    continue;
                string why = edited == null ? "it is not valid JSON" : ProjectAssets.WhyFixed(path);
                Debug.LogWarning(
                    $"Foothold: {path} needs references to {string.Join(" and ", Ours)} before its scripts can use " +
                    "Foothold." + (why == null ? "" : $" They cannot be added for you: {why}."));
                if (why == null)
                    edits.Add((path, edited));
            }

            string question = "Scripts under these assembly definitions cannot use Foothold until they refer to it:" +
                string.Concat(edits.Select(edit => $"\n{edit.path}"));
            if (edits.Count == 0 || !EditorUtility.DisplayDialog("Foothold", question, "Add references", "Not now"))
                return;
            foreach ((string path, string text) in edits)
            {
                File.WriteAllText(path, text);
                AssetDatabase.ImportAsset(path);
            }
        }

        /// <summary>Null if the text is not understood.</summary>
        static string WithReferences(string text)
        {
            Match found = References.Match(text);
            string list = found.Groups["list"].Value;
            // The inspector shows a list as all names or all GUIDs.
            string[] added = Ours.Where(name => !list.Contains($"\"{name}\"") && !list.Contains(GuidOf(name)))
                .Select(name => $"\"{(list.Contains("\"GUID:") ? GuidOf(name) : name)}\"").ToArray();
            if (added.Length == 0)
                return text;
            string items = string.Join(", ", added);
            if (found.Success)
            {
                Group value = found.Groups["value"];
                string rest = string.IsNullOrWhiteSpace(list) ? "" : $",{list}";
                return text.Remove(value.Index, value.Length).Insert(value.Index, $"[{items}{rest}]");
            }

            bool isObject = text.TrimStart().StartsWith("{", StringComparison.Ordinal);
            return isObject && !text.Contains("\"references\"")
                ? text.Insert(text.IndexOf('{') + 1, $" \"references\": [{items}],") : null;
        }

        static string GuidOf(string assembly) => "GUID:" +
            AssetDatabase.AssetPathToGUID(CompilationPipeline.GetAssemblyDefinitionFilePathFromAssemblyName(assembly));
    }
}
