import type { Dice } from "../support/engine/dice";

const texts = [
  ...["", " ", "\0", "a\0b", "\ud800", "\udc00\ud800", "\uffff", "\u202e", "😀".repeat(101), "İ", "a\r\nb"],
  ...[
    "__proto__",
    "constructor",
    "toString",
    "length",
    "%",
    "\\",
    "'",
    '"',
    "$1",
    "$&",
    "{0}",
    "a:*&!(",
    "../..",
    "=1+1",
  ],
  ...["0", "-1", "1.5", "1e400", "NaN", "2147483648", "9223372036854775808", "9".repeat(18), "9".repeat(400)],
  ...["1-0", "1-2147483648", "1-999999999", "9_9_9", "#999999999999999999", "99999d", "0.000000000000000000001"],
  ...["0000-01-01", "0001-01-01", "9999-12-31", "2030-02-30", "0000-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"],
  ...["x".repeat(200), "x".repeat(20_000), "x".repeat(20_001)],
];

/** As JSON text, since JavaScript can write neither the largest numbers nor an own `__proto__`. */
export const hostile = [
  ...texts.map((text) => JSON.stringify(text)),
  ...["null", "true", "0", "-0", "-1", "1.5", "2147483648", "9007199254740993", "1e308", "1e999", "-1e999", "1e-400"],
  ...["[]", "{}", "[null]", "[[]]", "[{}]", '[""]', '{"":""}', '{"length":1e9}', '{"toString":1}', '{"toJSON":1}'],
  ...['{"__proto__":{"polluted":true}}', '{"constructor":{"prototype":{"polluted":true}}}', '{"\\u0000":1}'],
  ...[19, 60, 20_000].map((depth) => "[".repeat(depth) + "]".repeat(depth)),
];

const keys = ["__proto__", "constructor", "toString", "\0", "\ud800", "", "0"];
const hole = "@hole";

/** `value` as JSON text, with one part of it replaced, removed or added. `extra` names keys that are worth adding. */
export function damaged(value: unknown, dice: Dice, extra: readonly string[] = []): string {
  const root = { value: structuredClone(value) };
  const [owner, key] = dice.pick(placesIn(root));
  const part = owner[key];
  if (typeof part === "object" && part !== null && !Array.isArray(part) && !dice.oneIn(4)) {
    const added = dice.pick(extra.length > 0 && !dice.oneIn(5) ? extra : keys);
    Object.defineProperty(part, added, { value: hole, enumerable: true });
  } else owner[key] = dice.oneIn(12) ? undefined : hole;
  return (JSON.stringify(root.value) ?? "").replace(`"${hole}"`, () => dice.pick(hostile));
}

function placesIn(owner: object): [Record<string, unknown>, string][] {
  return Object.entries(owner).flatMap(([key, part]) => [
    [owner as Record<string, unknown>, key],
    ...(typeof part === "object" && part !== null ? placesIn(part) : []),
  ]);
}
