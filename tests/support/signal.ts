/** A promise that one part of a test awaits and another part resolves, by calling `fire`. */
export function signal<Value = void>(): Promise<Value> & { fire(value: Value): void } {
  let fire = (_: Value): void => {};
  const fired = new Promise<Value>((resolve) => {
    fire = resolve;
  });
  return Object.assign(fired, { fire });
}
