using UnityEngine;

namespace Foothold
{
    /// <summary>Unity's layer matrix, which can be read only one pair of layers at a time.</summary>
    sealed class LayerMatrix
    {
        const int Layers = 32;

        struct Row
        {
            /// <summary>The layers that it meets, and those of them all that have been read in this pass.</summary>
            public int Met, Read;
            public long Pass;

            /// <summary>One more than the frame in which all of it was last read.</summary>
            public int Frame;
            public int NextInTurn;
        }

        readonly SceneMirror mirror;
        readonly Row[] rows = new Row[Layers];
        (int count, long pass) frame = (0, -1);

        public LayerMatrix(SceneMirror mirror) => this.mirror = mirror;

        /// <summary>Whether they meet, as of this pass.</summary>
        public bool Meets(int layer, int other)
        {
            ref Row row = ref rows[layer];
            if (row.Pass != mirror.Pass)
                (row.Pass, row.Read) = (mirror.Pass, 0);
            int bit = 1 << other;
            if ((row.Read & bit) == 0)
                row.Met = Physics.GetIgnoreLayerCollision(layer, other) ? row.Met & ~bit : row.Met | bit;
            row.Read |= bit;
            return (row.Met & bit) != 0;
        }

        /// <summary>The layers that <paramref name="layer"/> meets, as of this frame.</summary>
        public int WholeRow(int layer)
        {
            if (frame.pass != mirror.Pass)
                frame = (Time.frameCount + 1, mirror.Pass);
            if (rows[layer].Frame != frame.count)
            {
                for (int other = 0; other < Layers; other++)
                    Meets(layer, other);
                rows[layer].Frame = frame.count;
            }

            return rows[layer].Met;
        }

        /// <summary>
        /// The same, but sure only of the layers that <see cref="Meets"/> has been asked about. Each call reads one of
        /// the others, in turn.
        /// </summary>
        public int KnownRow(int layer)
        {
            if (rows[layer].Frame == 0)
                return WholeRow(layer);
            Meets(layer, rows[layer].NextInTurn++ & (Layers - 1));
            return rows[layer].Met;
        }
    }
}
