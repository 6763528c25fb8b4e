using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>
/// Checks that Unity's published source declares, and has not marked obsolete, all that the stand-in makes public.
/// Arguments: the defines, separated by semicolons; the stand-in's folder; and folders of Unity's source. A file in the
/// stand-in's Packages folder is skipped, and named, if none of those folders is its package.
/// </summary>
static class ApiCheck
{
    const string Interface = " interface";

    static int Main(string[] arguments)
    {
        var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: arguments[0].Split(';'));
        List<(string name, bool isObsolete)> used = Declarations(arguments[1], options, _ => true).ToList();
        HashSet<string> types = used.Select(member => member.name.Split(' ')[0].Split('.')[^1]).ToHashSet();
        ILookup<string, bool> published = arguments.Skip(2)
            .SelectMany(folder => Declarations(folder, options, text => types.Any(type => text.Contains(type))))
            .ToLookup(member => member.name, member => member.isObsolete);

        foreach (string file in Directory.EnumerateFiles($"{arguments[1]}/Packages"))
        {
            HashSet<string> names = Declarations(File.ReadAllText(file), options).Select(it => it.name).ToHashSet();
            if (!names.Any(published.Contains) && used.RemoveAll(member => names.Contains(member.name)) > 0)
                Console.WriteLine($"skipped, since its source was not given: {file}");
        }

        // What implements the stand-in's interface must implement the published one.
        string[] interfaces = used.Select(it => it.name).Where(name => name.EndsWith(Interface)).ToArray();
        string[] unimplemented = published.Select(member => member.Key)
            .Where(name => interfaces.Contains(name.Split(' ')[0] + Interface))
            .Except(used.Select(member => member.name)).ToArray();
        foreach (string name in unimplemented)
            Console.WriteLine($"not in the stand-in: {name}");

        int passed = 0, failed = unimplemented.Length;
        foreach ((string name, _) in used.Where(member => !member.isObsolete).Distinct())
        {
            string fault = !published.Contains(name)
                ? "missing" : published[name].All(obsolete => obsolete) ? "obsolete" : null;
            if (fault != null)
                Console.WriteLine($"{fault}: {name}");
            _ = fault == null ? passed++ : failed++;
        }

        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 ? 0 : 1;
    }

    static IEnumerable<(string name, bool isObsolete)> Declarations(
        string folder, CSharpParseOptions options, Func<string, bool> isRelevant) =>
        from file in Directory.EnumerateFiles(folder, "*.cs", SearchOption.AllDirectories)
        let text = File.ReadAllText(file)
        where isRelevant(text)
        from member in Declarations(text, options)
        select member;

    static IEnumerable<(string name, bool isObsolete)> Declarations(string text, CSharpParseOptions options) =>
        from member in CSharpSyntaxTree.ParseText(text, options).GetRoot()
            .DescendantNodes(
                node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or BaseTypeDeclarationSyntax)
            .OfType<MemberDeclarationSyntax>()
        where member.AncestorsAndSelf().OfType<MemberDeclarationSyntax>().All(IsPublic)
        from signature in Signatures(member)
        let isStatic = member is not BaseTypeDeclarationSyntax && member.Modifiers.Any(SyntaxKind.StaticKeyword)
        let isObsolete = member.AttributeLists.ToString().Contains("Obsolete")
        select (Path(member) + signature + (isStatic ? " static" : ""), isObsolete);

    // One part of a partial type may leave out "public".
    static bool IsPublic(MemberDeclarationSyntax member) =>
        member is BaseNamespaceDeclarationSyntax or EnumMemberDeclarationSyntax
        || member.Parent is InterfaceDeclarationSyntax
        || member.Modifiers.Any(SyntaxKind.PublicKeyword)
        || (member.Modifiers.Any(SyntaxKind.ProtectedKeyword) && member.Modifiers.Any(SyntaxKind.VirtualKeyword))
        || (member.Modifiers.Any(SyntaxKind.PartialKeyword) && !member.Modifiers.Any(SyntaxKind.InternalKeyword));

    static string Path(SyntaxNode member) =>
        string.Join(".", member.AncestorsAndSelf().Reverse().Select(node => node switch
    {
        BaseNamespaceDeclarationSyntax space => space.Name.ToString(),
        BaseTypeDeclarationSyntax type => type.Identifier.Text,
        _ => null,
    }).Where(name => name != null));

    static IEnumerable<string> Signatures(MemberDeclarationSyntax member) => member switch
    {
        InterfaceDeclarationSyntax => new[] { Interface },
        BaseTypeDeclarationSyntax => new[] { "" },
        EnumMemberDeclarationSyntax value => new[] { $" {value.Identifier}" },
        BaseFieldDeclarationSyntax field =>
            field.Declaration.Variables.Select(variable => $" {Name(field.Declaration.Type)} {variable.Identifier}"),
        EventDeclarationSyntax happening => new[] { $" {Name(happening.Type)} {happening.Identifier}" },
        PropertyDeclarationSyntax property =>
            Accessors(property).Select(accessor => $" {Name(property.Type)} {property.Identifier} {accessor}"),
        IndexerDeclarationSyntax indexer => new[] { $" {Name(indexer.Type)} this{List(indexer.ParameterList)}" },
        MethodDeclarationSyntax method when !method.Modifiers.Any(SyntaxKind.OverrideKeyword) =>
            new[] { $" {Name(method.ReturnType)} {method.Identifier}{List(method.ParameterList)}" },
        DelegateDeclarationSyntax callback =>
            new[] { $" {Name(callback.ReturnType)} {callback.Identifier}{List(callback.ParameterList)}" },
        ConstructorDeclarationSyntax constructor => new[] { $" new{List(constructor.ParameterList)}" },
        OperatorDeclarationSyntax symbol =>
            new[] { $" {Name(symbol.ReturnType)} {symbol.OperatorToken}{List(symbol.ParameterList)}" },
        ConversionOperatorDeclarationSyntax conversion =>
            new[] { $" {Name(conversion.Type)}{List(conversion.ParameterList)}" },
        _ => Array.Empty<string>(),
    };

    static IEnumerable<string> Accessors(PropertyDeclarationSyntax property) =>
        property.AccessorList?.Accessors
            .Where(accessor => accessor.Modifiers.All(modifier => modifier.IsKind(SyntaxKind.ReadOnlyKeyword)))
            .Select(accessor => accessor.Keyword.Text)
        ?? new[] { "get" };

    static string List(BaseParameterListSyntax list) =>
        "(" + string.Join(", ", list.Parameters.Select(
            parameter => (parameter.Modifiers.Any(SyntaxKind.OutKeyword) ? "out " : "") + Name(parameter.Type))) + ")";

    static string Name(TypeSyntax type) =>
        System.Text.RegularExpressions.Regex.Replace(type.ToString(), @"\w+\.|\s|\?", "") switch
    {
        "UnityObject" => "Object",
        "UnityObject[]" => "Object[]",
        "RefId" => "long",
        "UInt32" => "uint",
        string name => name,
    };
}
