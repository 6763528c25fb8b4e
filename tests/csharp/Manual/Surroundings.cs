using Foothold;
using UnityEngine;

/// <summary>What a fragment of the manual may take as given. The tests that run one fill these in.</summary>
public static class Surroundings
{
    public static FootholdCharacter hero;
    public static FootholdMoves moves;
    public static Collider collider;
    public static Animator animator;
    public static Transform leftHand;
    public static Vector3 goal;
}
