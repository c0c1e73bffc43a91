import type { Examples } from "../example";

export const apiKey: Examples<"apiKey"> = {
  create: ({ fresh }) => ({ input: { name: fresh("key"), scopes: ["read"] } }),
  async revoke({ admin, fresh }) {
    const { id } = await admin.apiKey.create({ name: fresh("key"), scopes: ["read"] });
    return { input: { id } };
  },
};
