/** What the player can change, in the library's own names. */

import { AirControl, CharacterFlags, MovesFlags, StepMode } from "foothold";

export function defaultSettings() {
  return {
    speed: 6,
    gravity: 18,
    hordeSize: 200,
    hordeSpeed: 4,
    character: {
      radius: 0.3,
      height: 1.8,
      groundAcceleration: 60,
      groundBraking: 70,
      airAcceleration: 22,
      turnSpeedDegrees: 900,
      jumpSpeed: 6.8,
      jumpReleaseFactor: 0.5,
      coyoteTime: 0.1,
      jumpBufferTime: 0.15,
      stepMode: StepMode.Cast,
      stepHeight: 0.35,
      maxSlopeDegrees: 45,
      snapDistance: 0.35,
      pushForce: 600,
      flags: CharacterFlags.PushBodies | CharacterFlags.Shove | CharacterFlags.StandOnHeads | CharacterFlags.Events,
    },
    moves: {
      sprintScale: 1.6,
      airJumps: 1,
      airJumpSpeed: 6.8,
      airControl: AirControl.Steer,
      ladderSpeed: 3.5,
      swimSpeed: 4,
      floatSpeed: 2.5,
      mantleHeight: 1.8,
      mantleSpeed: 5.5,
      wallJumpSpeed: 6.8,
      wallJumpPush: 5.4,
      wallRunTime: 1.5,
      flags:
        MovesFlags.Mantle |
        MovesFlags.Vault |
        MovesFlags.Hang |
        MovesFlags.WallSlide |
        MovesFlags.WallJump |
        MovesFlags.WallRun,
    },
  };
}

export type Settings = ReturnType<typeof defaultSettings>;
