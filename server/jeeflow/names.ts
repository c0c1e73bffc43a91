/** Hands out names that nothing else has. */
export class Names {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set([...Object.getOwnPropertyNames(Object.prototype), ...taken]);
  }

  /** The wish itself if it is free, else with a number after it. */
  claim(wish: string): string {
    let name = wish;
    for (let number = 2; this.taken.has(name); number++) name = `${wish}_${number}`;
    this.taken.add(name);
    return name;
  }
}
