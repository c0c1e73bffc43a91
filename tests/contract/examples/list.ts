import type { Examples } from "../example";

export const list: Examples<"list"> = {
  choices: () => ({ as: "ann", input: { list: "mine" } }),
};
