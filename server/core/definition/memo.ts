/** Works something out once for each object, which must never change afterwards. */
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
