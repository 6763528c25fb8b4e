using System;
using Foothold.Core;

namespace Foothold
{
    /// <summary>Three feelers that bend a player's wish round pillars and into doorways.</summary>
    [Serializable]
    public sealed partial class FeelerSettings
    {
        /// <summary>Smooth feelers. The library's default is none, but whoever adds these wants them.</summary>
        public FeelerSettings() => mode = FeelerMode.Smooth;

        internal SteeringDesc Describe()
        {
            SteeringDesc desc = SteeringDesc.Default;
            CopySettingsTo(ref desc);
            return desc;
        }
    }
}
