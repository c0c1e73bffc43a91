import type { Examples } from "../example";

export const numbering: Examples<"numbering"> = {
  async setNext({ admin, content }) {
    const { name } = await admin.processDefine.deploy({ content: { ...content(), number: "PO-{YYYY}-{0000}" } });
    return { input: { flow: name, next: 4_312 } };
  },
};
