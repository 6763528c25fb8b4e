namespace Foothold.Tests.PhysX
{
    /// <summary>Random numbers that are the same under every runtime.</summary>
    sealed class Dice
    {
        ulong state;

        public Dice(int seed) => state = (ulong)seed * 0x9e3779b97f4a7c15;

        public float Between(float least, float most)
        {
            state = state * 6364136223846793005 + 1442695040888963407;
            return (float)(least + (most - (double)least) * ((state ^ state << 23) >> 40) / (1 << 24));
        }

        public bool Chance(float share) => Between(0, 1) < share;

        public T Pick<T>(params T[] choices) => choices[(int)Between(0, choices.Length - 0.001f)];
    }
}
