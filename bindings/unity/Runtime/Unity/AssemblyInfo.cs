using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Foothold.Editor")]
