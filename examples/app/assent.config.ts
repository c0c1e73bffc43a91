import { defineConfig } from "assent";

export default defineConfig({
  approverRules: { onCall: ({ request }) => [request.starter === "bob" ? "ann" : "bob"] },
});
