import fc from "fast-check";

/** Choices drawn from a list of numbers, so that fast-check can seed and shrink whatever is built from them. */
export class Dice {
  private next = 0;

  constructor(private readonly rolls: readonly number[]) {}

  static arbitrary(rolls: number): fc.Arbitrary<number[]> {
    return fc.array(fc.noBias(fc.nat(999_999)), { minLength: rolls, maxLength: rolls });
  }

  below(limit: number): number {
    return (this.rolls[this.next++] ?? 0) % limit;
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === odds - 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** One of `items`, one time in `odds`, and otherwise undefined. */
  sometimes<const Item>(odds: number, items: readonly Item[]): Item | undefined {
    return this.oneIn(odds) ? this.pick(items) : undefined;
  }
}
