import type { Attribute } from "../../../core/definition/attribute";
import type { Directory } from "../../../core/engine/world";
import { Refusal } from "../../../core/refusal";
import type { Tx } from "../../../db/client/database";
import { balanceOf } from "./balance";
import { formulaOf } from "./rule-formula";

/** The titles of the balances whose grant rule works with today's attributes, and would not with `changed`. */
export async function rulesBrokenBy(tx: Tx, directory: Directory, changed: readonly Attribute[]): Promise<string[]> {
  const broken = (await tx.balance.findMany()).filter((row) => {
    const balance = balanceOf(row);
    function worksWith(attributes: readonly Attribute[]): boolean {
      try {
        if (balance.rule) formulaOf(balance, balance.rule, { ...directory, attributes }, row.privateAttributes);
        return true;
      } catch (error) {
        if (error instanceof Refusal) return false;
        throw error;
      }
    }
    return worksWith(directory.attributes) && !worksWith(changed);
  });
  return broken.map(({ title }) => title);
}
