/** Hands out names that nothing else has. */
export class Names {
  private readonly taken: Set<string>;
  private readonly lastNumbers = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set([...Object.getOwnPropertyNames(Object.prototype), ...taken]);
  }

  /** Reserves and returns `wanted` if it is free, or else `wanted_2`, `wanted_3` and so on. */
  claim(wanted: string): string {
    let name = wanted;
    let number = this.lastNumbers.get(wanted) ?? 1;
    while (this.taken.has(name)) name = `${wanted}_${++number}`;
    this.lastNumbers.set(wanted, number);
    this.taken.add(name);
    return name;
  }
}
