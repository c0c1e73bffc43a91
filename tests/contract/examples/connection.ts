import type { Examples } from "../example";

const baseUrl = "https://erp.example";

export const connection: Examples<"connection"> = {
  save: ({ fresh }) => ({ input: { name: fresh("service"), baseUrl, headers: { authorization: "Bearer example" } } }),
  async remove({ admin, fresh }) {
    const { name } = await admin.connection.save({ name: fresh("service"), baseUrl });
    return { input: { name } };
  },
};
