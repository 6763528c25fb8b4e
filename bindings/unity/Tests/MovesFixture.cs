using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>A character with moves at the origin, on a floor.</summary>
    public abstract class MovesFixture : SceneFixture
    {
        protected FootholdCharacter hero;
        protected FootholdMoves moves;
        protected BoxCollider floor;

        protected Vector3 Feet => hero.state.Position.ToVector3();

        [NUnit.Framework.SetUp]
        public void AddHero()
        {
            floor = Floor();
            moves = Make<FootholdMoves>(0, 0.01f, 0);
            hero = moves.GetComponent<FootholdCharacter>();
        }

        /// <summary>Its near face is at x = 1.</summary>
        protected BoxCollider Block(float height, float depth = 4) =>
            Box(new Vector3(1 + depth / 2, height / 2, 0), new Vector3(depth, height, 40));

        /// <summary>A trigger over the floor, which is not yet water.</summary>
        protected FootholdSurface Pool(float depth)
        {
            BoxCollider volume = Box(Vector3.up * (depth / 2), new Vector3(40, depth, 40));
            volume.isTrigger = true;
            return volume.gameObject.AddComponent<FootholdSurface>();
        }
    }
}
