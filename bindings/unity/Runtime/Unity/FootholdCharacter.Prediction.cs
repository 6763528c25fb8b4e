namespace Foothold
{
    // Rewinding one character, and stepping it again.
    public sealed partial class FootholdCharacter
    {
        /// <summary>Ticks it alone, from its input, while the others stay put.</summary>
        public void Tick(float deltaTime)
        {
            Core.World world = ActiveWorld();
            FootholdScene scene = footholdScene;
            scene.Mirror.BeginPass(deltaTime);
            world.Gravity = UnityEngine.Physics.gravity.ToVec3();
            world.SetInput(handle, BeginTick());
            MirrorForTick(deltaTime);
            world.Tick(handle, deltaTime);
            EndTick(world.GetState(handle), interpolated: false);
            scene.Mirror.Rigidbodies.ApplyImpulses();
            scene.RaiseEvents();
        }

        private protected override void OnLoaded()
        {
            jumpPressed = crouchPressed = false;
            boarding = default;
            interpolation = 1;
            RestoreShape();
            FollowStance();
            WriteTransform(1);
        }
    }
}
