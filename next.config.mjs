/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  turbopack: { root: import.meta.dirname },
  typescript: {
    // `npm test` checks the types, so a start need not.
    ignoreBuildErrors: true,
    // Next rewrites a tsconfig at each build, unless it extends another.
    tsconfigPath: "tsconfig.next.json",
  },
};
