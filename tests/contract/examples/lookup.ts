import type { Examples } from "../example";
import { suppliers } from "./table";

export const lookup: Examples<"lookup"> = {
  rows: async (stage) => ({ as: "ann", input: { table: (await suppliers(stage)).name, q: "acme" } }),
};
