using NUnit.Framework;
using UnityEngine;

namespace Foothold.Tests
{
    /// <summary>A character on a floor, facing along Z. Its shape is a box 2 m wide, 1 m high and 4 m long.</summary>
    public abstract class CarFixture : SceneFixture
    {
        protected const float Skin = 0.01f;

        protected BoxCollider floor, body;
        protected FootholdCharacter car;

        [SetUp]
        public void ParkACar()
        {
            floor = Floor();
            car = Make<FootholdCharacter>(0, Skin, 0);
            body = Part<BoxCollider>(0, 0.5f, 0);
            body.size = new Vector3(2, 1, 4);
            car.instantVelocity = true;
            car.SetShape(body);
        }

        protected static void Tick(float seconds)
        {
            FootholdScene.main.autoTick = false;
            for (int tick = 0; tick < seconds / Dt - 0.5f; tick++)
            {
                Physics.SyncTransforms();
                FootholdScene.main.Tick(Dt);
            }
        }

        /// <summary>A collider on a child of the car.</summary>
        protected T Part<T>(float x, float y, float z) where T : Collider
        {
            var part = Make<T>(x, y, z);
            part.transform.SetParent(car.transform, false);
            return part;
        }

        /// <summary>Drives along X for two seconds.</summary>
        protected Vector3 Drive(float speed = 3)
        {
            car.wishVelocity = Vector3.right * speed;
            Tick(2);
            return car.transform.position;
        }

        /// <summary>Walls along Z, 3 m apart.</summary>
        protected void Corridor()
        {
            for (int x = -2; x <= 2; x += 4)
                Box(new Vector3(x, 2, 0), new Vector3(1, 4, 40));
        }
    }
}
