using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Foothold.Tests.PhysX
{
    /// <summary>Plays a case over PhysX's own controller, through benches/peers/stock_controller.cpp.</summary>
    static class Recording
    {
        const string Library = "stock_controller";

        public static Trace Of(Case played)
        {
            IntPtr stock = stock_create(
                played.Start, played.Radius, played.Height, played.Skin, played.SlopeLimit, played.StepOffset);
            played.Level.Boxes.ForEach(box => stock_add_box(stock, box.centre, box.size, box.rotation));
            played.Level.Posts.ForEach(post => stock_add_post(stock, post.centre, post.radius, post.height));
            foreach ((Vector3[] vertices, int[] triangles) in played.Level.Meshes)
                stock_add_mesh(stock, vertices, vertices.Length, triangles, triangles.Length / 3);

            List<Collider> colliders = played.Level.Build();
            Trace trace = Player.Play(played, motion =>
            {
                var outcome = new Outcome { Motion = motion };
                outcome.Flags = stock_move(
                    stock, motion, Case.MinMoveDistance, played.Dt, out outcome.Centre, out IntPtr hits, out int count);
                for (int i = 0; i < count; i++)
                    outcome.Hits.Add(Marshal.PtrToStructure<Message>(hits + i * Marshal.SizeOf<Message>()));
                // On a steep slope it reports the same hit ten times.
                var heard = new HashSet<string>();
                outcome.Hits.RemoveAll(hit => !heard.Add(hit.ToString()));
                return outcome;
            });
            colliders.ForEach(collider => UnityEngine.Object.DestroyImmediate(collider.gameObject));
            stock_destroy(stock);
            return trace;
        }

        [DllImport(Library)]
        static extern IntPtr stock_create(
            in Vector3 centre, float radius, float height, float skinWidth, float slopeLimit, float stepOffset);

        [DllImport(Library)]
        static extern void stock_destroy(IntPtr stock);

        [DllImport(Library)]
        static extern void stock_add_box(IntPtr stock, in Vector3 centre, in Vector3 size, in Quaternion rotation);

        [DllImport(Library)]
        static extern void stock_add_post(IntPtr stock, in Vector3 centre, float radius, float height);

        [DllImport(Library)]
        static extern void stock_add_mesh(IntPtr stock, Vector3[] vertices, int vertexCount, int[] indices, int count);

        [DllImport(Library)]
        static extern CollisionFlags stock_move(
            IntPtr stock, in Vector3 motion, float least, float dt, out Vector3 centre, out IntPtr hits, out int count);
    }
}
