import { expect, test } from "vitest";
import { demoSettings } from "./serve";

test("the demo keeps to loopback and its own data, whatever the settings say", () => {
  const settings = demoSettings({
    HOST: "0.0.0.0",
    DATABASE_URL: "postgresql://localhost/real",
    ASSENT_SECRET: "the real installation's own secret",
    ASSENT_URL: "https://approvals.example.com",
    ASSENT_DATA_DIR: "/srv/assent",
  });

  expect(settings).toEqual({
    HOST: "127.0.0.1",
    PORT: 3000,
    ASSENT_DATA_DIR: "/srv/assent/demo",
    ASSENT_LOG_LEVEL: "info",
  });
});
