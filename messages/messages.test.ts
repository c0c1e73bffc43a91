import { createTranslator } from "next-intl";
import { expect, test } from "vitest";
import { messages } from ".";

function flatten(group, prefix = "") {
  return Object.entries(group).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** The names of a message's arguments and tags. A branch such as `one {…}` is neither. */
function argumentsOf(message) {
  return [...new Set(message.match(/(?<=\{)\w+(?=[,}])|(?<=<)\w+(?=>)/g))].sort();
}

const signatures = (locale) =>
  Object.fromEntries(flatten(messages[locale]).map(([key, text]) => [key, argumentsOf(text)]));

test("both languages have the same keys, with the same arguments", () => {
  expect(signatures("zh-CN")).toEqual(signatures("en"));
});

test.each(Object.keys(messages))("every message in %s can be formatted", (locale) => {
  const faults = [];
  const t = createTranslator({ locale, messages: messages[locale], onError: (error) => faults.push(error.message) });
  for (const [key, text] of flatten(messages[locale])) {
    t.markup(key, Object.fromEntries(argumentsOf(text).map((name) => [name, text.includes(`<${name}>`) ? String : 2])));
  }
  expect(faults).toEqual([]);
});
