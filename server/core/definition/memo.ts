/** Caches `derive` by object identity. A key must not be changed afterwards, or its result goes stale. */
export function memoised<Key extends object, Result>(derive: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = derive(key);
      results.set(key, result);
    }
    return result;
  };
}
