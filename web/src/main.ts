import { init } from "foothold";
import { startApp } from "./app";
import { runTask } from "./ui/notices";

runTask("Cannot start. The page needs WebGL 2 and WebAssembly with SIMD", async () => {
  await init();
  startApp();
});
