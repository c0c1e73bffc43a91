/** Hands out names that nothing else has. */
export class Names {
  private readonly taken: Set<string>;
  private readonly lastNumbers = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set([...Object.getOwnPropertyNames(Object.prototype), ...taken]);
  }

  /** The wish itself if it is free, else with a number after it. */
  claim(wish: string): string {
    let name = wish;
    let number = this.lastNumbers.get(wish) ?? 1;
    while (this.taken.has(name)) name = `${wish}_${++number}`;
    this.lastNumbers.set(wish, number);
    this.taken.add(name);
    return name;
  }
}
