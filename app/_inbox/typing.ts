import { useState } from "react";

/** A control's own copy of a value in the address. When the address changes by itself, as with Back, it follows. */
export function useTyping(value: string): [typed: string, setTyped: (text: string) => void] {
  const [typing, setTyping] = useState({ over: value, typed: value, sent: [] as string[] });
  // The URL lags behind the typing. If its new value is one that was typed here, keep what has been typed since.
  if (typing.over !== value) {
    const place = typing.sent.lastIndexOf(value);
    setTyping(
      place < 0
        ? { over: value, typed: value, sent: [] }
        : { ...typing, over: value, sent: typing.sent.slice(place + 1) },
    );
  }
  return [typing.typed, (typed) => setTyping({ ...typing, typed, sent: [...typing.sent, typed] })];
}
