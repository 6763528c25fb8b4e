using System;
using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>The colliders of a character's shape as they were when read, along the character's own axes.</summary>
    sealed class ShapeReading
    {
        readonly List<(Collider collider, Placement placed, PartKind kind)> parts =
            new List<(Collider, Placement, PartKind)>();

        public Collider[] Colliders => parts.ConvertAll(part => part.collider).ToArray();

        /// <summary>Makes no garbage, since it runs before every tick.</summary>
        public void Read(Transform root, Collider[] colliders, bool evenDisabled)
        {
            parts.Clear();
            bool isPrefab = !root.gameObject.scene.IsValid();
            for (int i = 0; i < colliders.Length; i++)
            {
                Collider collider = colliders[i];
                // The inspector repeats the last element when a list grows.
                if (collider != null && Array.IndexOf(colliders, collider) == i
                    && (evenDisabled || collider.enabled) && (isPrefab || collider.gameObject.activeInHierarchy))
                    Add(root, collider);
            }
        }

        public bool Matches(ShapeReading other)
        {
            bool same = parts.Count == other.parts.Count;
            for (int i = 0; same && i < parts.Count; i++)
            {
                Placement a = parts[i].placed, b = other.parts[i].placed;
                same = parts[i].collider == other.parts[i].collider && parts[i].kind == other.parts[i].kind
                    && a.HasSameShape(b) && a.Rotation.Equals(b.Rotation)
                    && Placement.Near(a.Size, b.Size) && Placement.Near(a.Position, b.Position);
            }

            return same;
        }

        /// <summary>Null if it has no parts. All of it is within <paramref name="radius"/> of its origin.</summary>
        public Compound ToCompound(FootholdBody owner, out float radius)
        {
            var (made, points) = (new Part[parts.Count], new List<Vec3>());
            radius = 0;
            for (int i = 0; i < made.Length; i++)
            {
                (Collider collider, Placement placed, PartKind kind) = parts[i];
                if (kind == 0)
                    throw Refusal(collider, "a box, a sphere, a capsule or a convex mesh, and no trigger");
                if (collider.GetComponentInParent<FootholdBody>(true) != owner)
                    throw Refusal(collider, "on the character or one of its children");

                (Vector3 position, Vector3 size) = (placed.Position, placed.Size);
                Part part = new Part { Kind = kind, HalfExtents = size.ToVec3(), Radius = size.x, Height = size.y };
                float extent = kind == PartKind.Box ? size.magnitude : new Vector3(size.x, size.y / 2, 0).magnitude;
                if (kind == PartKind.Hull)
                    (part, extent) = Hull(placed, points);
                radius = Mathf.Max(radius, position.magnitude + extent);
                if (kind == PartKind.Stilt)
                    position += placed.Rotation * Vector3.up * (size.y / 2);
                made[i] = part.At(position.ToVec3(), placed.Rotation.ToQuat());
            }

            return made.Length == 0 ? null : new Compound(made, points.ToArray());
        }

        static (Part part, float extent) Hull(in Placement placed, List<Vec3> points)
        {
            MeshGeometry mesh = MeshGeometry.Of(placed.Mesh);
            mesh.Shear(placed.AxisX, placed.AxisY, placed.AxisZ);
            float extent = 0;
            foreach (Vector3 vertex in mesh.Vertices)
            {
                points.Add(vertex.ToVec3());
                extent = Mathf.Max(extent, vertex.magnitude);
            }

            return (Part.Hull(mesh.Vertices.Length), extent);
        }

        static ArgumentException Refusal(Collider collider, string rule) =>
            new ArgumentException($"The {Names.Of(collider)} cannot be part of a shape: it must be {rule}.");

        void Add(Transform root, Collider collider)
        {
            (Matrix4x4 toRoot, Quaternion rotation) = collider.transform.Within(root);
            Matrix4x4 scale = Matrix4x4.TRS(Vector3.zero, Quaternion.identity, root.lossyScale);
            Placement placed = Placement.Of(collider, scale * toRoot, rotation);
            PartKind kind = collider.isTrigger ? 0 : placed.Kind switch
            {
                ShapeKind.Box => PartKind.Box,
                ShapeKind.Sphere => PartKind.Sphere,
                ShapeKind.Capsule when collider is CapsuleCollider => PartKind.Capsule,
                ShapeKind.Hull when placed.Mesh != null => PartKind.Hull,
                _ => 0,
            };
            if (kind == PartKind.Capsule && collider.TryGetComponent(out FootholdPart marker))
            {
                kind = marker.form == FootholdPart.Form.Stilt ? PartKind.Stilt : PartKind.Cylinder;
                placed.Size.y = FootholdPart.Height((CapsuleCollider)collider, placed);
            }

            parts.Add((collider, placed, kind));
        }
    }
}
