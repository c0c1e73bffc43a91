import { createHash } from "node:crypto";

/** A seeded random source, which gives the same numbers in every run. */
export class Dice {
  private rolls = 0;

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    const roll = createHash("sha256")
      .update(`roll ${this.rolls++}`)
      .digest()
      .readUInt32BE();
    return least + (roll % (most - least + 1));
  }

  percent(chance: number): boolean {
    return this.between(1, 100) <= chance;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }
}
