using System;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    // Keeps the transform's rotation and the library's facing in step.
    public sealed partial class FootholdCharacter
    {
        // A direction whose level part is shorter than this is along up, and says nothing of a facing.
        const float MinLevel = 0.01f;

        // Radians: a smaller turn is rounding, and writing it would keep a still transform changing.
        const float MinTurn = 1e-6f;

        // Radians by which the last tick turns the transform, bit by bit as it is interpolated.
        [NonSerialized] float tickTurn;

        // The transform's forward when it last agreed with the facing, or zero.
        [NonSerialized] Vector3 writtenForward;

        // Otherwise the rotation is the scripts' alone, and stays out of the saved state.
        bool FacingMatters => HasShape || (Crawler is null
            && (Applied.TurnSpeedDegrees > 0 || (Applied.Flags & CharacterFlags.CarryRiders) != 0));

        Vector3 Up => current.Up.ToVector3();

        // Degrees of the last tick's turn that the transform has yet to show.
        float TurnLeft => tickTurn * (1 - interpolation) * Mathf.Rad2Deg;

        /// <summary>
        /// Turns it now to face along <paramref name="direction"/>. It is shifted clear of what it meets, and stops
        /// where there is no room. Returns whether it got all the way. Writing the rotation turns it whatever is there.
        /// </summary>
        public bool Turn(Vector3 direction)
        {
            World world = ActiveWorld();
            FollowShape();
            MirrorForChange(Extent.radius);
            current = world.Turn(handle, direction.ToVec3());
            WriteTransform(interpolation);
            ShowFacing();
            return Mathf.Abs(RadiansBetween(current.Facing.ToVector3(), direction.normalized)) < 1e-4f;
        }

        /// <summary>Sets the facing if a script has turned the transform.</summary>
        void FollowRotation()
        {
            Vector3 forward = Transform.forward;
            if (forward == writtenForward || Vector3.ProjectOnPlane(forward, Up).magnitude < MinLevel)
                return;
            writtenForward = forward;
            footholdScene.world.SetFacing(handle, (Quaternion.AngleAxis(TurnLeft, Up) * forward).ToVec3());
            current.Facing = footholdScene.world.GetState(handle).Facing;
        }

        // It adds to the rotation and never replaces it, so that what scripts have done to that stays.
        void AdvanceTurn(float fraction)
        {
            float radians = tickTurn * (fraction - interpolation);
            interpolation = fraction;
            if (radians != 0)
                Rotate(radians);
        }

        /// <summary>Takes out what rounding or a loaded state has put between the transform and the facing.</summary>
        void SettleRotation()
        {
            if (FacingMatters)
                ShowFacing();
            writtenForward = FacingMatters ? Transform.forward : Vector3.zero;
        }

        void ShowFacing()
        {
            Vector3 shown = Quaternion.AngleAxis(-TurnLeft, Up) * current.Facing.ToVector3();
            float radians = RadiansBetween(Transform.forward, shown);
            if (Mathf.Abs(radians) > MinTurn)
                Rotate(radians);
        }

        // About up. Vector3.SignedAngle gives 0 for small angles.
        float RadiansBetween(Vector3 from, Vector3 to)
        {
            Vector3 level = Vector3.ProjectOnPlane(from, Up);
            return level.magnitude < MinLevel
                ? 0 : Mathf.Atan2(Vector3.Dot(Vector3.Cross(level, to), Up), Vector3.Dot(level, to));
        }

        void Rotate(float radians) =>
            Transform.rotation = Quaternion.AngleAxis(radians * Mathf.Rad2Deg, Up) * Transform.rotation;
    }
}
