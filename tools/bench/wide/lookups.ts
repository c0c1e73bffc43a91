import { pino } from "pino";
import { createAssent } from "../../../server/host/assent";
import { sketch } from "../../../tests/support/sketch";
import { cast } from "../company";
import { type Figure, percentile, samples, timeMs } from "./timing";

const [supplierCount, centreCount] = [200_000, 200];
const limits = ["1000", "20000", null];
const text = (key: string) => ({ key, label: key, type: "text" }) as const;
const usd = (key: string) => ({ key, label: key, type: "money", currency: "USD" }) as const;

/** What reading tables adds to a start and to an approval. The flows take turns, so that both meet the same machine. */
export async function lookups(databaseUrl: string, secret: string): Promise<Figure[]> {
  const assent = createAssent({ databaseUrl, secret, log: pino({ level: "error" }) });
  const { table, processDefine } = assent.as(cast.administrator);

  async function act(flow: string, form: Record<string, unknown>): Promise<[start: number, approval: number]> {
    const began = performance.now();
    const { openTasks } = await assent.as("u500").processInstance.startAndExecute({ flow, form });
    const start = performance.now() - began;
    const { id: taskId = "", actors: [actor = ""] = [] } = openTasks[0] ?? {};
    return [start, await timeMs(() => assent.as(actor).processTask.execute({ taskId, submitType: "AGREE" }))];
  }

  try {
    await table.save({
      name: "vendors",
      title: "Vendors",
      key: "code",
      label: "name",
      columns: ["code", "name", "centre"].map(text),
    });
    const rows = Array.from({ length: supplierCount }, (_, n) => ({
      code: `V${n}`,
      name: `Vendor ${n}`,
      centre: `C${n % centreCount}`,
    }));
    await table.putRows({ table: "vendors", rows });
    const columns = [
      text("id"),
      text("centre"),
      usd("limit"),
      { key: "approver", label: "approver", type: "person" as const },
    ];
    await table.save({ name: "matrix", title: "Matrix", key: "id", columns });
    const matrix = Array.from({ length: centreCount * limits.length }, (_, id) => ({
      id,
      centre: `C${id % centreCount}`,
      limit: limits[Math.floor(id / centreCount)],
      approver: "u501",
    }));
    await table.putRows({ table: "matrix", rows: matrix });

    const rule = {
      type: "table",
      table: "matrix",
      match: { centre: "form.vendor.centre" },
      covers: { limit: "form.amount" },
      people: "approver",
    };
    const flows = {
      plain: [{ type: "users", users: ["u501"] }, text("vendor")],
      reading: [rule, { ...text("vendor"), type: "lookup", table: "vendors" }],
    };
    for (const [name, [approver, vendor]] of Object.entries(flows)) {
      const steps = { first: { approvers: [approver] }, second: { approvers: [approver] } };
      await processDefine.deploy({
        content: sketch("start > first > second > end", steps, { name, form: [vendor, usd("amount")] }),
      });
    }

    const vendors = {
      "a cached row": (turn: number) => turn % 3,
      "a row that is not cached": (turn: number) => 100 + turn * 97,
    };
    const figures: Figure[] = [];
    for (const [what, vendorAt] of Object.entries(vendors)) {
      const [plain, reading]: [number[][], number[][]] = [[], []];
      await samples(1_000, async (turn) => {
        const form = { vendor: `V${vendorAt(turn)}`, amount: 5_000 };
        plain.push(await act("plain", form));
        return reading.push(await act("reading", form));
      });
      for (const [place, action] of [`a start with a matrix and ${what}`, "its approval"].entries()) {
        const median = (times: number[][]): number =>
          percentile(
            0.5,
            times.map((pair) => pair[place] ?? 0),
          );
        const against = `${median(reading).toFixed(2)} ms against ${median(plain).toFixed(2)} ms`;
        figures.push({ what: `${action}: ${against}`, value: median(reading) / median(plain), unit: "x", budget: 1.5 });
      }
    }
    return figures;
  } finally {
    await assent.close();
  }
}
