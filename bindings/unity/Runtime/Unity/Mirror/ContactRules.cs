using UnityEngine;

namespace Foothold
{
    /// <summary>One collider's side of Unity's layer filtering.</summary>
    readonly struct ContactRules
    {
        public readonly int Layer;
        readonly int included;
        readonly int excluded;
        readonly int priority;

        public ContactRules(int layer, int included, int excluded, int priority, Rigidbody body)
        {
            Layer = layer;
            this.included = body is null ? included : included | body.includeLayers.value;
            this.excluded = body is null ? excluded : excluded | body.excludeLayers.value;
            this.priority = priority;
        }

        /// <summary>Without any, its priority decides nothing.</summary>
        public bool HasOverrides => (included | excluded) != 0;

        public ContactRules WithPriority(int priority) => new ContactRules(Layer, included, excluded, priority, null);

        /// <summary>The layers that it wants to meet, given its row of the layer matrix.</summary>
        public uint Wanted(int matrixRow) => (uint)((matrixRow | included) & ~excluded);

        public static bool Collide(in ContactRules a, in ContactRules b, LayerMatrix layers)
        {
            int matrix = layers.Meets(a.Layer, b.Layer) ? Physics.AllLayers : 0;
            bool aWants = (a.Wanted(matrix) >> b.Layer & 1) != 0;
            bool bWants = (b.Wanted(matrix) >> a.Layer & 1) != 0;
            if (aWants == bWants)
                return aWants;
            if (a.HasOverrides != b.HasOverrides)
                return a.HasOverrides ? aWants : bWants;
            return a.priority != b.priority && (a.priority > b.priority ? aWants : bWants);
        }
    }
}
