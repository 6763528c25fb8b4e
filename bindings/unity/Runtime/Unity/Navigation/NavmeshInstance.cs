using System;
using System.Collections.Generic;
using Foothold.Core;
using UnityEngine;

namespace Foothold
{
    /// <summary>A component's mesh in one world: the scene's own in play, or one that the editor makes to bake in.</summary>
    sealed class NavmeshInstance
    {
        public readonly SceneMirror Mirror;
        public readonly NavmeshHandle Handle;
        public readonly MarkerTable Markers;
        public readonly MirroredRegion Region;

        readonly FootholdNavmesh owner;
        readonly MirroredShape platform;
        readonly ColliderHandle platformHandle;

        // Round its box: in the world, or along the platform's axes.
        readonly Sphere reach;

        /// <summary>Starts from <paramref name="data"/>, unless that is null or does not suit.</summary>
        public NavmeshInstance(
            FootholdNavmesh owner, SceneMirror mirror, FootholdNavmeshData data, List<FootholdNavMarker> markers,
            long trackedSince)
        {
            (this.owner, Mirror, Region) = (owner, mirror, new MirroredRegion(mirror));
            Vector3 centre = owner.transform.position, size = owner.size;
            if (!(size.x > 0 && size.y > 0 && size.z > 0))
                throw new ArgumentException($"size is {size}, and must be more than 0 along each axis");
            reach = new Sphere(centre, size.magnitude / 2);
            if (owner.platform != null)
            {
                platform = mirror.FrameFor(owner.platform);
                if (!platform.PoseAsFrame(trackedSince))
                    throw new ArgumentException($"The {Names.Of(owner.platform)} cannot be mirrored.");
                Transform deck = owner.platform.transform;
                reach = new Sphere(Quaternion.Inverse(deck.rotation) * (centre - deck.position), reach.Radius);
                (platformHandle, centre) = (platform.Handle, Reach.Centre);
            }

            NavmeshDesc desc = owner.Describe();
            (desc.BoundsMin, desc.BoundsMax) = ((centre - size / 2).ToPosition(), (centre + size / 2).ToPosition());
            desc.Platform = platformHandle;
            Handle = Create(desc);
            NavmeshHandle loaded = data == null ? default : Load(data);
            if (!loaded.IsNull)
            {
                World.DestroyNavmesh(Handle);
                Handle = loaded;
            }

            Markers = new MarkerTable(World, Handle);
            Markers.Update(owner, markers, platform?.Collider);
            if (!loaded.IsNull)
                Markers.DropUnclaimed(GetLinks());
        }

        public World World => Mirror.World;

        public bool HasPlatform => platform != null;

        /// <summary>Its platform has been destroyed, or built afresh as another collider of the library's.</summary>
        public bool HasLostPlatform => HasPlatform && (platform.Collider == null || platform.Handle != platformHandle);

        /// <summary>The pass in which it last read the scene.</summary>
        public long ReadInPass { get; private set; }

        Sphere Reach
        {
            get
            {
                if (!HasPlatform)
                    return reach;
                (Vector3 position, Quaternion rotation) = platform.Collider.InPhysics();
                return new Sphere(position + rotation * reach.Centre, reach.Radius);
            }
        }

        /// <summary>Reads the markers and up to this many colliders, in the present pass.</summary>
        public void Read(int colliders, List<FootholdNavMarker> markers, long trackedSince)
        {
            // A part that was read later than its platform would seem to have moved on it.
            platform?.PoseAsFrame(trackedSince);
            Region.Step(Reach, HasPlatform ? int.MaxValue : colliders, trackedSince);
            Markers.Update(owner, markers, platform?.Collider);
            ReadInPass = Mirror.Pass;
        }

        /// <summary>Reads all of them, in a pass of its own.</summary>
        public void ReadAll(List<FootholdNavMarker> markers, long trackedSince)
        {
            Mirror.BeginPass(Time.fixedDeltaTime);
            Region.Restart();
            Read(int.MaxValue, markers, trackedSince);
        }

        public NavTriangle[] GetTriangles()
        {
            var triangles = new NavTriangle[World.GetNavmeshTriangles(Handle, default)];
            World.GetNavmeshTriangles(Handle, triangles);
            return triangles;
        }

        public NavLink[] GetLinks()
        {
            var links = new NavLink[World.GetNavmeshLinks(Handle, default)];
            World.GetNavmeshLinks(Handle, links);
            return links;
        }

        public void SaveTo(FootholdNavmeshData data) => data.Contents = World.SaveNavmesh(Handle);

        NavmeshHandle Create(NavmeshDesc desc)
        {
            World.Gravity = Physics.gravity.ToVec3();
            if (owner.character == null)
                return World.CreateNavmesh(desc);
            desc.Character = owner.character.CreateLikeness(Mirror);
            try
            {
                return World.CreateNavmesh(desc);
            }
            finally
            {
                World.DestroyCharacter(desc.Character);
            }
        }

        /// <summary>Null if the data cannot stand for the mesh that <see cref="Handle"/> is.</summary>
        NavmeshHandle Load(FootholdNavmeshData data)
        {
            string fault = "it was baked with other settings";
            try
            {
                NavmeshHandle loaded = World.LoadNavmesh(data.bytes, platformHandle);
                NavmeshDesc saved = World.GetNavmeshDesc(loaded), wanted = World.GetNavmeshDesc(Handle);
                // A platform may have been anywhere when its mesh was baked.
                bool hasSameBox = IsNear(saved.BoundsMax - saved.BoundsMin, wanted.BoundsMax - wanted.BoundsMin)
                    && (HasPlatform || IsNear(saved.BoundsMin - wanted.BoundsMin, default));
                (saved.BoundsMin, saved.BoundsMax) = (wanted.BoundsMin, wanted.BoundsMax);
                if (hasSameBox && saved.HasSameBytes(wanted))
                    return loaded;
                World.DestroyNavmesh(loaded);
            }
            catch (FootholdException error)
            {
                fault = error.Message;
            }

            Debug.LogWarning($"{Names.Of(owner)} cannot use '{data.name}', and bakes afresh: {fault}.", owner);
            return default;
        }

        static bool IsNear(Vec3 a, Vec3 b) => (a.ToVector3() - b.ToVector3()).magnitude < 0.01f;
    }
}
