import { stage, xyz, play } from "./stage.js";

/** 120 ticks in which a callback halves a character's sliding, with the world's hash after 60 and after 120. */
export function record() {
  const { world, hero } = stage({ key: 4 });
  world.startRecording({ hashInterval: 1, keyframeInterval: 50 });
  world.setVelocityCallback(hero, (projection) => (projection.velocity.z /= 2));
  world.setInput(hero, { velocity: xyz(3, 0, 3) });
  const hashes = [1060, 1120].map((label) => {
    play(world, 60);
    world.labelRecording(label);
    return world.hash();
  });
  world.stopRecording();
  return { bytes: world.saveRecording(), hashes, end: world.getState(hero).position };
}
