using System;
using System.Collections.Generic;
using Foothold;
using Foothold.Core;
using UnityEngine;

namespace FootholdSample
{
    /// <summary>A crawler with the game's rules: energy, force fields and the sniper. None is Foothold's.</summary>
    public sealed class Drone : MonoBehaviour
    {
        public const int LevelMask = 1;
        public const int DroneLayer = 10;

        // Each team's force fields are on a layer of their own, from this one up.
        const int FieldLayer = 8;
        const int MostFields = 3;
        const float FullEnergy = 40, EnergyPerSecond = 2, FieldEnergy = 5, BulletEnergy = 10;
        const float SniperRange = 100, ReloadSeconds = 1, RevealSeconds = 4, SightRange = 12;

        readonly Queue<GameObject> fields = new Queue<GameObject>();
        Level level;
        int team;
        float reloadLeft, revealLeft;

        public event Action WasHit;

        public FootholdCharacter Body { get; private set; }
        public FootholdCrawler Crawler { get; private set; }
        public Transform Model { get; private set; }
        public float Energy { get; private set; } = FullEnergy;
        public bool IsRevealed => revealLeft > 0;
        public Vector3 Centre => Crawler.state.Centre.ToVector3();

        Color Colour => team == 0 ? Level.Blue : Level.Red;

        public static Drone Create(Level level, int team, Vector3 feet)
        {
            var owner = new GameObject($"Drone {team}") { layer = DroneLayer };
            owner.transform.position = feet;
            var drone = owner.AddComponent<Drone>();
            (drone.level, drone.team) = (level, team);
            drone.Body = owner.AddComponent<FootholdCharacter>();
            drone.Crawler = owner.AddComponent<FootholdCrawler>();
            drone.Crawler.crawlLayers = LevelMask;
            GameObject looks = level.Box("Looks", Vector3.up * 0.3f, new Vector3(0.45f, 0.3f, 0.45f), drone.Colour);
            DestroyImmediate(looks.GetComponent<Collider>());
            drone.Model = looks.transform;
            drone.Model.SetParent(owner.transform, false);
            return drone;
        }

        /// <summary>Whether it has been given away by a shot, or is near with no wall between.</summary>
        public bool IsKnownTo(Drone other)
        {
            Vector3 way = Centre - other.Centre;
            return IsRevealed || (way.magnitude < SightRange && !other.Cast(way, LevelMask, out _));
        }

        /// <summary>Fires without moving, through its own team's fields but not the enemy's.</summary>
        public bool Snipe(Vector3 direction)
        {
            if (Energy < BulletEnergy || reloadLeft > 0)
                return false;
            Energy -= BulletEnergy;
            (reloadLeft, revealLeft) = (ReloadSeconds, RevealSeconds);
            int mask = LevelMask | 1 << DroneLayer | 1 << (FieldLayer + 1 - team);
            if (Cast(direction.normalized * SniperRange, mask, out Hit hit) && !hit.Character.IsNull)
                Body.footholdScene.GetCollider(hit.UserData).GetComponent<Drone>().WasHit?.Invoke();
            return true;
        }

        /// <summary>Puts a field across a direction, a little way ahead. With too many, the oldest goes.</summary>
        public bool PlaceField(Vector3 direction, FootholdSurfaceGraph graph)
        {
            if (Energy < FieldEnergy)
                return false;
            Energy -= FieldEnergy;
            GameObject field = level.Box("Field", Centre + direction.normalized * 2, new Vector3(3, 3, 0.1f), Colour);
            field.transform.rotation = Quaternion.FromToRotation(Vector3.forward, direction);
            field.layer = FieldLayer + team;
            fields.Enqueue(field);
            if (fields.Count > MostFields)
                DestroyImmediate(fields.Dequeue());
            Physics.SyncTransforms();
            graph.Rescan();
            return true;
        }

        void Update()
        {
            Energy = Mathf.Min(Energy + EnergyPerSecond * Time.deltaTime, FullEnergy);
            reloadLeft -= Time.deltaTime;
            revealLeft -= Time.deltaTime;
            Model.rotation = Crawler.rotation;
        }

        bool Cast(Vector3 way, int mask, out Hit hit)
        {
            QueryFilter filter = QueryFilter.Default;
            (filter.Mask, filter.IgnoredCharacter) = ((uint)mask, Body.handle);
            return Body.footholdScene.world.CastRay(Centre.ToPosition(), way.ToVec3(), out hit, filter);
        }
    }
}
