using System;

namespace UnityEngine
{
    public static class Mathf
    {
        public const float PI = MathF.PI;
        public const float Deg2Rad = PI / 180;
        public const float Rad2Deg = 180 / PI;

        public static float Abs(float f) => MathF.Abs(f);
        public static float Sin(float f) => MathF.Sin(f);
        public static float Cos(float f) => MathF.Cos(f);
        public static float Tan(float f) => MathF.Tan(f);
        public static float Atan2(float y, float x) => MathF.Atan2(y, x);
        public static float Sqrt(float f) => MathF.Sqrt(f);
        public static float Min(float a, float b) => a < b ? a : b;
        public static int Min(int a, int b) => a < b ? a : b;
        public static float Max(float a, float b) => a > b ? a : b;
        public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
        public static float Clamp01(float value) => Clamp(value, 0, 1);
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 zero => default;

        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);
    }

    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 left => -right;
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => -up;
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 back => -forward;

        public float sqrMagnitude => Dot(this, this);
        public float magnitude => MathF.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        public float this[int index]
        {
            get => index == 0 ? x : index == 1 ? y : z;
            set => (index == 0 ? ref x : ref index == 1 ? ref y : ref z) = value;
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);

        // As in Unity, the operator is approximate and Equals is exact.
        public static bool operator ==(Vector3 a, Vector3 b) => (a - b).sqrMagnitude < 1e-10f;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Cross(Vector3 a, Vector3 b) =>
            new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) =>
            vector - planeNormal.normalized * Dot(vector, planeNormal.normalized);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 Max(Vector3 a, Vector3 b) =>
            new Vector3(Mathf.Max(a.x, b.x), Mathf.Max(a.y, b.y), Mathf.Max(a.z, b.z));
        public static Vector3 Min(Vector3 a, Vector3 b) => -Max(-a, -b);
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp01(t);
        public static Vector3 ClampMagnitude(Vector3 v, float most) => v.magnitude > most ? v.normalized * most : v;

        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
        public override bool Equals(object other) => other is Vector3 v && Equals(v);
        public override int GetHashCode() => (x, y, z).GetHashCode();
        public override string ToString() => $"({x}, {y}, {z})";

        internal Vector3 Absolute => Max(this, -this);
    }

    public struct Quaternion : IEquatable<Quaternion>
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        Quaternion(Vector3 v, float w) : this(v.x, v.y, v.z, w)
        {
        }

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        Vector3 Axis => new Vector3(x, y, z);

        internal Quaternion Unit
        {
            get
            {
                float length = MathF.Sqrt(Axis.sqrMagnitude + w * w);
                return new Quaternion(Axis / length, w / length);
            }
        }

        public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion(
            b.Axis * a.w + a.Axis * b.w + Vector3.Cross(a.Axis, b.Axis), a.w * b.w - Vector3.Dot(a.Axis, b.Axis));

        public static Vector3 operator *(Quaternion q, Vector3 v) =>
            v + Vector3.Cross(q.Axis, Vector3.Cross(q.Axis, v) + v * q.w) * 2;

        public static Quaternion Inverse(Quaternion q) => new Quaternion(-q.Axis, q.w);

        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            new Quaternion(
                axis.normalized * MathF.Sin(angle * Mathf.Deg2Rad / 2), MathF.Cos(angle * Mathf.Deg2Rad / 2));

        public static Quaternion Euler(float x, float y, float z) =>
            AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);

        public static Quaternion FromToRotation(Vector3 from, Vector3 to)
        {
            float scalar = 1 + Vector3.Dot(from.normalized, to.normalized);
            if (scalar < 1e-6f)
                return AngleAxis(180, Vector3.Cross(from, MathF.Abs(from.normalized.x) < 0.9f ? Vector3.right : Vector3.up));
            return new Quaternion(Vector3.Cross(from.normalized, to.normalized), scalar).Unit;
        }

        public bool Equals(Quaternion other) => Axis.Equals(other.Axis) && w == other.w;
    }

    public struct Matrix4x4
    {
        Vector3 x, y, z, origin;

        public static Matrix4x4 identity => TRS(Vector3.zero, Quaternion.identity, Vector3.one);

        public bool Equals(Matrix4x4 other) =>
            x.Equals(other.x) && y.Equals(other.y) && z.Equals(other.z) && origin.Equals(other.origin);

        internal Matrix4x4 Inverse
        {
            get
            {
                float determinant = Vector3.Dot(Vector3.Cross(x, y), z);
                Vector3 a = Vector3.Cross(y, z), b = Vector3.Cross(z, x), c = Vector3.Cross(x, y);
                Vector3 Column(int i) => new Vector3(a[i], b[i], c[i]) / determinant;
                var inverse = new Matrix4x4 { x = Column(0), y = Column(1), z = Column(2) };
                inverse.origin = -inverse.MultiplyVector(origin);
                return inverse;
            }
        }

        public static Matrix4x4 TRS(Vector3 position, Quaternion q, Vector3 s) => new Matrix4x4
        {
            x = q * Vector3.right * s.x, y = q * Vector3.up * s.y, z = q * Vector3.forward * s.z, origin = position,
        };

        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4
        {
            x = a.MultiplyVector(b.x), y = a.MultiplyVector(b.y), z = a.MultiplyVector(b.z),
            origin = a.MultiplyPoint3x4(b.origin),
        };

        public Vector3 MultiplyVector(Vector3 v) => x * v.x + y * v.y + z * v.z;
        public Vector3 MultiplyPoint3x4(Vector3 v) => MultiplyVector(v) + origin;

        internal Bounds Enclose(Bounds local) => new Bounds(
            MultiplyPoint3x4(local.center),
            x.Absolute * local.size.x + y.Absolute * local.size.y + z.Absolute * local.size.z);
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, extents) = (center, size / 2);

        public Vector3 center { get; set; }
        public Vector3 extents { get; set; }
        public Vector3 size => extents * 2;
        public Vector3 min => center - extents;
        public Vector3 max => center + extents;

        public Vector3 ClosestPoint(Vector3 point) => Vector3.Min(Vector3.Max(point, min), max);
        public bool Equals(Bounds other) => center.Equals(other.center) && extents.Equals(other.extents);

        internal bool Touches(Vector3 centre, float radius) => (ClosestPoint(centre) - centre).magnitude <= radius;
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }
    }

    public struct RectInt
    {
        public RectInt(int xMin, int yMin, int width, int height) =>
            (x, y, this.width, this.height) = (xMin, yMin, width, height);

        public int x { get; set; }
        public int y { get; set; }
        public int width { get; set; }
        public int height { get; set; }
        public int xMax => x + width;
        public int yMax => y + height;
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int value) => new LayerMask { value = value };
    }

    public struct Hash128
    {
        ulong state;

        public static Hash128 Compute(string data)
        {
            var hash = new Hash128();
            foreach (char letter in data)
                hash.Append(letter);
            return hash;
        }

        public void Append(int value) => state = (state ^ (uint)value) * 0x100000001b3 + 1;
        public void Append(float value) => Append(BitConverter.SingleToInt32Bits(value));
        public override string ToString() => state.ToString("x32");
    }
}
