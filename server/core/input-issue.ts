import type { z } from "zod";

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
}

export function inputIssueOf(issue: z.core.$ZodIssue): InputIssue {
  return { path: issue.path.join("."), message: issue.message, ...ruleOf(issue) };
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
