import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    include: ["chaos/pgbouncer/*.test.ts"],
    globalSetup: "server/testing/postgres-setup.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
