using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Foothold;
using UnityEngine;

/// <summary>
/// Opens a prefab's text by Unity's rules. A script is found by the GUID in its .meta file. A value goes to the
/// serialized field of its name, and a field that has no value keeps what the constructor gave it.
/// </summary>
sealed class Prefab
{
    /// <summary>An object of the file, with its values by path, such as <c>feelers.length</c>.</summary>
    public sealed class Entry
    {
        public string Id, Kind;
        public Type Script;
        public readonly Dictionary<string, string> Values = new Dictionary<string, string>();

        /// <summary>Those that belong to the script, which follow Unity's own.</summary>
        public IEnumerable<string> Fields => Values.Keys.SkipWhile(path => path != "m_EditorClassIdentifier").Skip(1);
    }

    public readonly List<Entry> Entries = new List<Entry>();
    readonly Dictionary<string, object> opened = new Dictionary<string, object>();

    public Prefab(string file, string scriptFolder)
    {
        foreach (string document in File.ReadAllText(file).Replace("\r", "").Split("--- !u!").Skip(1))
        {
            string[] lines = document.Split('\n');
            var entry = new Entry { Id = lines[0].Split('&')[1], Kind = lines[1].TrimEnd(':') };
            string outer = "";
            foreach (Match line in lines.Select(line => Regex.Match(line, @"^  (  )?(\w+):(.*)")))
            {
                (string name, string value) = (line.Groups[2].Value, line.Groups[3].Value);
                bool isNested = line.Groups[1].Success;
                outer = isNested ? outer : name;
                if (value != "" && name != "serializedVersion")
                    entry.Values[isNested && name != "m_Bits" ? $"{outer}.{name}" : outer] = value.Trim();
            }

            if (entry.Values.TryGetValue("m_Script", out string script))
                entry.Script = FindScript(Regex.Match(script, @"guid: \w+").Value, scriptFolder);
            Entries.Add(entry);
        }
    }

    /// <summary>Makes its objects, and gives the scripts those values that <paramref name="takes"/> picks.</summary>
    public GameObject[] Open(Func<Entry, string, bool> takes)
    {
        opened.Clear();
        foreach (Entry entry in Entries.Where(entry => entry.Kind == "GameObject"))
        {
            var made = new GameObject(entry.Values["m_Name"]);
            made.SetActive(false);
            opened[entry.Id] = made;
        }

        foreach (Entry entry in Entries.Where(entry => entry.Kind != "GameObject"))
        {
            var owner = (GameObject)Parse(entry.Values["m_GameObject"], typeof(GameObject));
            Type type = entry.Script ?? typeof(GameObject).Assembly.GetType($"UnityEngine.{entry.Kind}");
            opened[entry.Id] = type == typeof(Transform) ? owner.transform : owner.Add(type);
            if (type == typeof(Transform))
                owner.transform.position = (Vector3)Parse(entry.Values["m_LocalPosition"], typeof(Vector3));
        }

        foreach (Entry entry in Entries)
        {
            foreach (string path in entry.Fields.Where(path => takes(entry, path)))
            {
                (object owner, FieldInfo field) = Find(entry, path);
                field.SetValue(owner, Parse(entry.Values[path], field.FieldType));
            }

            (opened[entry.Id] as ISerializationCallbackReceiver)?.OnAfterDeserialize();
        }

        GameObject[] objects = opened.Values.OfType<GameObject>().ToArray();
        Array.ForEach(objects, made => made.SetActive(true));
        return objects;
    }

    /// <summary>Whether the opened script's field has the value that the file gives it.</summary>
    public bool HasSavedValue(Entry entry, string path)
    {
        (object owner, FieldInfo field) = Find(entry, path);
        return Equals(field.GetValue(owner), Parse(entry.Values[path], field.FieldType));
    }

    /// <summary>The path and type of each field that Unity would save.</summary>
    public static IEnumerable<(string path, Type type)> SavedFields(Type type) =>
        SerializedFields(type).SelectMany(field => IsNestedInFile(field.FieldType)
            ? SavedFields(field.FieldType).Select(inner => ($"{field.Name}.{inner.path}", inner.type))
            : new[] { (field.Name, field.FieldType) });

    static bool IsNestedInFile(Type type) => type.IsClass && type.IsSerializable && type != typeof(string);

    static IEnumerable<FieldInfo> SerializedFields(Type type)
    {
        const BindingFlags own =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        if (type == typeof(MonoBehaviour) || type == typeof(object))
            return Enumerable.Empty<FieldInfo>();
        return SerializedFields(type.BaseType).Concat(type.GetFields(own)
            .Where(field => field.IsPublic || field.IsDefined(typeof(SerializeField)))
            .Where(field => !field.IsInitOnly && !field.IsNotSerialized));
    }

    static Type FindScript(string guid, string folder)
    {
        string meta = Directory.GetFiles(folder, "*.cs.meta").SingleOrDefault(
            file => File.ReadAllText(file).Contains(guid));
        string name = Path.GetFileName(meta ?? "").Replace(".cs.meta", "");
        return typeof(FootholdBody).Assembly.GetType($"Foothold.{name}")
            ?? throw new InvalidDataException($"No component's file has the {guid}.");
    }

    // Unity would drop a value that has no field, and say nothing.
    (object owner, FieldInfo field) Find(Entry entry, string path)
    {
        (object owner, FieldInfo field) = (opened[entry.Id], null);
        foreach (string name in path.Split('.'))
        {
            owner = field?.GetValue(owner) ?? owner;
            field = SerializedFields(owner.GetType()).SingleOrDefault(candidate => candidate.Name == name)
                ?? throw new InvalidDataException($"{entry.Script.Name} would lose its saved {path}.");
        }

        return (owner, field);
    }

    object Parse(string text, Type type)
    {
        if (type == typeof(bool))
            return text == "1";
        if (type == typeof(LayerMask))
            return (LayerMask)(int)uint.Parse(text);
        if (type.IsEnum)
            return Enum.ToObject(type, int.Parse(text));
        if (type.IsPrimitive)
            return Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
        string[] parts = Regex.Matches(text, @": ([^,}]+)").Select(match => match.Groups[1].Value).ToArray();
        if (type != typeof(Vector3))
            return opened[parts[0]];
        float[] xyz = Array.ConvertAll(parts, part => float.Parse(part, CultureInfo.InvariantCulture));
        return new Vector3(xyz[0], xyz[1], xyz[2]);
    }
}
