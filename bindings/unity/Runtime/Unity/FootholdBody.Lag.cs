using System;
using UnityEngine;

namespace Foothold
{
    // A controller rides an interpolated rigidbody at its physics pose, which jumps once a step. So from LateUpdate to
    // the end of the frame, its transform is put as far behind as the rigidbody is drawn.
    public abstract partial class FootholdBody
    {
        [NonSerialized] (Vector3 actual, Vector3 drawn, float degrees)? lagging;

        bool IsInItsFrame => ridePlatforms && (isGrounded || !frameVelocity.Equals(Vector3.zero));

        internal void BeginLag()
        {
            SceneMirror mirror = footholdScene.Mirror;
            // Until it has moved in this step, it has not been carried to the rigidbody's present pose.
            if (nearby.LastPass <= mirror.PassBeforeStep || !(ridePlatforms || nearby.Frame != null))
                return;
            // In the air too it keeps time with what it left, but does not turn with it.
            Mirrored held = AttachedEntry();
            Rigidbody body = (held ?? mirror.Find(isGrounded ? current.GroundUserData : nearby.LastGround))?.Rigidbody;
            if (body == null || !body.IsSmoothed() || (held == null && !IsInItsFrame))
                return;

            Quaternion turn = body.transform.rotation * Quaternion.Inverse(body.rotation);
            Vector3 actual = transform.position, ahead = turn * Vector3.forward;
            bool turns = !noPlatformTurn && (isGrounded || held != null);
            float degrees = turns ? Mathf.Atan2(ahead.x, ahead.z) * Mathf.Rad2Deg : 0;
            transform.position = body.transform.position + turn * (actual - body.position);
            TurnBy(degrees);
            lagging = (actual, transform.position, degrees);
        }

        internal void EndLag()
        {
            if (!(lagging is var (actual, drawn, degrees)))
                return;
            lagging = null;
            // A script that has moved it since has the last word.
            if (transform.position.Equals(drawn))
                transform.position = actual;
            TurnBy(-degrees);
        }

        void TurnBy(float degrees)
        {
            if (degrees != 0)
                transform.rotation = Quaternion.Euler(0, degrees, 0) * transform.rotation;
        }
    }
}
