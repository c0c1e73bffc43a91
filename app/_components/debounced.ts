import { useEffect, useMemo, useState } from "react";

/** Debounces a JSON value, so that typing does not call the server at each key. */
export function useDebounced<Value>(value: Value, pauseMs = 300): Value {
  const text = JSON.stringify(value);
  const [debounced, setDebounced] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(text), pauseMs);
    return () => clearTimeout(timer);
  }, [text, pauseMs]);
  return useMemo(() => JSON.parse(debounced), [debounced]);
}
