import { isLiteralElement, isPoundElement, parse } from "@formatjs/icu-messageformat-parser";
import { expect, test } from "vitest";
import { messages } from ".";

function flatten(group, prefix = "") {
  return Object.entries(group).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** The names of the arguments and tags, however deep in plurals and selects. */
function namesIn(elements) {
  return elements.flatMap((element) => {
    if (isLiteralElement(element) || isPoundElement(element)) return [];
    const branches = Object.values(element.options ?? {}).flatMap((branch) => branch.value);
    return [element.value, ...namesIn([...branches, ...(element.children ?? [])])];
  });
}

function signatures(locale) {
  return flatten(messages[locale]).flatMap(([key, text]) => {
    // Each language chooses whether a refusal quotes the server's sentence, or makes its own.
    const names = namesIn(parse(text)).filter(
      (name) => !(/^(refusals|inputs)\./.test(key) && ["message", "cause", "subject"].includes(name)),
    );
    return [key, ...names.map((name) => `${key} {${name}}`)];
  });
}

test("every message parses, and both languages have the same keys with the same arguments", () => {
  expect(new Set(signatures("zh-CN"))).toEqual(new Set(signatures("en")));
});
