import type { Examples } from "../example";

export const businessTable: Examples<"businessTable"> = {
  createSql: () => ({ input: { flow: "purchase" } }),
};
