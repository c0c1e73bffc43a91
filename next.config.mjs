/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  turbopack: { root: import.meta.dirname },
  // `npm test` checks the types, so a start need not.
  typescript: { ignoreBuildErrors: true },
};
