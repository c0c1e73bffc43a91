import type { Examples } from "../example";

export const preference: Examples<"preference"> = {
  save: () => ({ as: "zed", input: { timeZone: "Asia/Tokyo", notByMail: ["comment"] } }),
};
