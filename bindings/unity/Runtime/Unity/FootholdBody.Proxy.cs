using System;
using UnityEngine;

namespace Foothold
{
    // The colliders that stand for the character in Unity's physics.
    public abstract partial class FootholdBody
    {
        [Header("Layer overrides")]
        [SerializeField, Tooltip("Decides between two colliders whose overrides disagree: the higher wins.")]
        int m_LayerOverridePriority;

        [SerializeField, Tooltip("Layers that it collides with, whatever the layer matrix says.")]
        LayerMask m_IncludeLayers;

        [SerializeField, Tooltip("Layers that it never collides with.")]
        LayerMask m_ExcludeLayers;

        // Serialized, so that a copy made by Instantiate uses the copied parts and adds no others.
        [SerializeField, HideInInspector] CapsuleCollider m_Proxy;
        [SerializeField, HideInInspector] Rigidbody m_AddedRigidbody;

        // The colliders of its shape, which stand in place of the capsule.
        [NonSerialized] Collider[] parts = Array.Empty<Collider>();

        /// <summary>
        /// The collider that triggers, raycasts and rigidbodies meet, or the first of its shape's. It exists only in
        /// play mode.
        /// </summary>
        public Collider proxy
        {
            get
            {
                if (m_Proxy == null && this != null && Application.isPlaying)
                    AddProxy();
                return parts.Length > 0 ? parts[0] : m_Proxy;
            }
        }

        /// <summary>Whether it blocks other characters and rigidbodies. Its own moves are unaffected.</summary>
        public bool detectCollisions
        {
            get => m_DetectCollisions;
            set => SetAndFitProxy(ref m_DetectCollisions, value);
        }

        /// <summary>Decides between two colliders whose overrides disagree: the higher wins.</summary>
        public int layerOverridePriority
        {
            get => m_LayerOverridePriority;
            set => SetAndFitProxy(ref m_LayerOverridePriority, value);
        }

        /// <summary>Layers that it collides with, whatever the layer matrix says.</summary>
        public LayerMask includeLayers
        {
            get => m_IncludeLayers;
            set => SetAndFitProxy(ref m_IncludeLayers, value);
        }

        /// <summary>Layers that it never collides with.</summary>
        public LayerMask excludeLayers
        {
            get => m_ExcludeLayers;
            set => SetAndFitProxy(ref m_ExcludeLayers, value);
        }

        /// <summary>The capsule's centre in local space.</summary>
        private protected abstract Vector3 LocalCenter { get; }

        /// <summary>Less than 1 as it crouches, which only one whose transform is at its feet does.</summary>
        private protected virtual float Stature => 1;

        private protected void FitProxy()
        {
            if (m_Proxy == null)
                return;
            m_Proxy.radius = m_Radius;
            m_Proxy.height = m_Height * Stature;
            m_Proxy.center = LocalCenter * Stature;
            SetOverrides(m_Proxy);
            foreach (Collider part in parts)
            {
                if (part != null)
                    SetOverrides(part);
            }
        }

        /// <summary>With none, the capsule stands for it again.</summary>
        private protected void UseAsProxies(Collider[] colliders)
        {
            parts = colliders;
            m_Proxy.enabled = parts.Length == 0;
            footholdScene.Mirror.SetColliders(mirrored, parts.Length > 0 ? parts : new Collider[] { m_Proxy });
            FitProxy();
        }

        void SetOverrides(Collider collider)
        {
            // Excluding every layer ends its contacts, and leaves it for raycasts to find.
            collider.includeLayers = m_DetectCollisions ? m_IncludeLayers.value : 0;
            collider.excludeLayers = m_DetectCollisions ? m_ExcludeLayers.value : Physics.AllLayers;
            collider.layerOverridePriority = m_DetectCollisions ? m_LayerOverridePriority : int.MaxValue;
        }

        void SetAndFitProxy<T>(ref T field, T value)
        {
            field = value;
            FitProxy();
        }

        void AddProxy()
        {
            // Unity sends trigger messages only for pairs that include a rigidbody.
            if (!TryGetComponent(out Rigidbody _))
            {
                m_AddedRigidbody = gameObject.AddComponent<Rigidbody>();
                m_AddedRigidbody.isKinematic = true;
                m_AddedRigidbody.useGravity = false;
                m_AddedRigidbody.hideFlags = HideFlags.NotEditable;
            }

            m_Proxy = gameObject.AddComponent<CapsuleCollider>();
            m_Proxy.hideFlags = HideFlags.NotEditable;
            m_Proxy.enabled = enabled;
            FitProxy();
        }

        void OnValidate() => FitProxy();

        void OnDestroy()
        {
            Detach();
            if (m_Proxy != null)
                Destroy(m_Proxy);
            if (m_AddedRigidbody != null)
                Destroy(m_AddedRigidbody);
        }
    }
}
