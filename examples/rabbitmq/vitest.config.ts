import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["examples/rabbitmq/*.test.ts"],
    globalSetup: "tests/support/postgres-setup.ts",
    testTimeout: 60_000,
    hookTimeout: 150_000,
  },
});
