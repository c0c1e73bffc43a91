import type { Examples } from "../example";

export const notice: Examples<"notice"> = {
  async markAllRead({ request }) {
    await request();
    return { as: "olga", input: undefined };
  },
};
