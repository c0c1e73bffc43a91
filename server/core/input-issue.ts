import type { z } from "zod";
import { ownRules } from "./definition/primitives";
import type { Wording } from "./definition/wording";
import { inputRules } from "./input-rules";

/** What is wrong with one member of a call's input. `code` and `limit` let a screen say it in the reader's language. */
export interface InputIssue {
  /** The member, with dots between the parts of its path. */
  path: string;
  message: string;
  /** Absent if the rule is Assent's own, and `message` was written for it. */
  code?:
    | "missing"
    | "tooShort"
    | "tooLong"
    | "tooFew"
    | "tooMany"
    | "tooSmall"
    | "tooBig"
    | "email"
    | "url"
    | "invalid";
  limit?: number;
  /** `message` in each language, for a rule of Assent's own that a person can break on a screen. */
  wording?: Wording;
}

const wordings = new Map([inputRules, ownRules].flatMap(Object.values).map((rule: Wording) => [rule.en, rule]));

export function inputIssueOf(issue: z.core.$ZodIssue): InputIssue {
  // Of a record's bad key, the library says only "Invalid key in record". The key's own issue has the cause.
  const cause = (issue.code === "invalid_key" && issue.issues[0]) || issue;
  const wording = wordings.get(cause.message);
  return { path: issue.path.join("."), message: cause.message, ...(wording ? { wording } : ruleOf(cause)) };
}

function ruleOf(issue: z.core.$ZodIssue): Pick<InputIssue, "code" | "limit"> {
  switch (issue.code) {
    case "too_small": {
      const limit = Number(issue.minimum);
      if (issue.origin === "string") return limit === 1 ? { code: "missing" } : { code: "tooShort", limit };
      if (issue.origin === "array") return limit === 1 ? { code: "missing" } : { code: "tooFew", limit };
      return issue.inclusive ? { code: "tooSmall", limit } : { code: "invalid" };
    }
    case "too_big": {
      const limit = Number(issue.maximum);
      if (issue.origin === "string") return { code: "tooLong", limit };
      if (issue.origin === "array") return { code: "tooMany", limit };
      return issue.inclusive ? { code: "tooBig", limit } : { code: "invalid" };
    }
    case "invalid_format":
      if (!isLibraryMessage(issue)) return {};
      return { code: (["email", "url"] as const).find((format) => format === issue.format) ?? "invalid" };
    case "custom":
      return isLibraryMessage(issue) ? { code: "invalid" } : {};
    default:
      return { code: "invalid" };
  }
}

function isLibraryMessage({ message }: z.core.$ZodIssue): boolean {
  return message.startsWith("Invalid");
}
