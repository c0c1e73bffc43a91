/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  // A page holds no data of its own, so going back to one need not ask the server for it again.
  experimental: { staleTimes: { dynamic: 3_600 } },
  headers: () => [{ source: "/icon.svg", headers: [{ key: "cache-control", value: "public, max-age=86400" }] }],
  turbopack: { root: import.meta.dirname },
  typescript: {
    // `npm test` checks the types, so a start need not.
    ignoreBuildErrors: true,
    // Next rewrites a tsconfig at each build, unless it extends another.
    tsconfigPath: "tsconfig.next.json",
  },
};
