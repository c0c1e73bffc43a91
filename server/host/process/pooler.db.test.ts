import { expect, test } from "vitest";
import { emptyDatabase } from "../../../tests/support/database";
import { checkPooler } from "./pooler";

const [ours, theirs] = [await emptyDatabase(), await emptyDatabase()];

test("a pooler must lead to the database that DATABASE_URL names", async () => {
  await checkPooler({ DATABASE_URL: ours });
  await checkPooler({ DATABASE_URL: ours, ASSENT_POOLER_URL: ours });

  await expect(checkPooler({ DATABASE_URL: ours, ASSENT_POOLER_URL: theirs })).rejects.toThrow("different databases");
  await expect(checkPooler({ ASSENT_POOLER_URL: ours })).rejects.toThrow("needs DATABASE_URL");
});
