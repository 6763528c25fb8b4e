using System;
using UnityEngine;

/// <summary>Runs a test's code in Unity's messages.</summary>
public sealed class Script : MonoBehaviour
{
    public Action OnAwake, OnFixedUpdate, OnUpdate;

    void Awake() => OnAwake?.Invoke();

    void FixedUpdate() => OnFixedUpdate?.Invoke();

    void Update() => OnUpdate?.Invoke();
}
