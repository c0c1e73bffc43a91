import { defineConfig } from "assent";

export default defineConfig({
  interceptors: {
    budget: {
      async run({ request, tx, refuse }) {
        const spent = await tx.$executeRaw`
          WITH earlier AS (DELETE FROM spending WHERE request_id = ${request.id}::bigint RETURNING amount),
          cost AS (SELECT ${request.form.amount}::numeric - coalesce(sum(amount), 0) AS extra FROM earlier),
          charged AS (
            UPDATE budget SET remaining = remaining - extra FROM cost
            WHERE owner = ${request.starter} AND remaining >= extra RETURNING owner)
          INSERT INTO spending SELECT ${request.id}::bigint, owner, ${request.form.amount}::numeric FROM charged`;
        if (spent === 0) refuse("This is more than the budget has left.");
      },
    },
  },
  onEnd: {
    async refund({ request, tx }) {
      if (request.state === "completed") return;
      await tx.$executeRaw`
        WITH refunded AS (DELETE FROM spending WHERE request_id = ${request.id}::bigint RETURNING owner, amount)
        UPDATE budget SET remaining = remaining + total
        FROM (SELECT owner, sum(amount) AS total FROM refunded GROUP BY owner) r WHERE budget.owner = r.owner`;
    },
  },
});
