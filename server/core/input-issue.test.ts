import { expect, test } from "vitest";
import { z } from "zod";
import { inputIssueOf } from "./input-issue";
import { inputRules } from "./input-rules";

const issueOf = (schema, input) => inputIssueOf(schema.safeParse(input).error.issues[0]);
const { headerName } = inputRules;
const header = z.string().regex(/^\w+$/, headerName.en);

test("a rule of Assent's own comes in each language, also when a record's key breaks it", () => {
  expect(issueOf(header, "a b")).toEqual({ path: "", message: headerName.en, wording: headerName });
  expect(issueOf(z.record(header, z.string()), { "a b": "" })).toMatchObject({ path: "a b", wording: headerName });
});

test("a rule of the library comes as a code and a limit", () => {
  expect(issueOf(z.string().max(2), "abc")).toMatchObject({ code: "tooLong", limit: 2 });
});
