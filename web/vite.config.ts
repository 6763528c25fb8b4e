import { defineConfig } from "vite";

export default defineConfig({
  // It works from any folder of a site.
  base: "./",
  build: { chunkSizeWarningLimit: 1200, modulePreload: false },
  preview: { host: "127.0.0.1" },
});
