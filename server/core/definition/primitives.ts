import { z } from "zod";
import { limits } from "./limits";
import { wording } from "./wording";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** A form's values by field key. A blank field is absent. */
export type Values = Record<string, Json>;

/**
 * Messages for the rules that Zod has no wording for. A schema is given the English, and `brokenRule` finds the
 * translation by it.
 */
export const ownRules = {
  reserved: wording("This name is reserved", "此名称为保留名称"),
  nodeId: wording("An id has 1 to 200 characters and no slash", "标识须为 1 到 200 个字符，且不含斜杠"),
  fieldKey: wording(
    "A key starts with a letter and holds only letters, digits and underscores",
    "键须以字母或汉字开头，且只含字母、汉字、数字和下划线",
  ),
  flowName: wording("A name cannot hold a line break or another control character", "名称不能包含换行符或其他控制字符"),
  duration: wording(
    "A duration is a whole number with s, m, h or d, such as 2h",
    "时长须为整数加 s、m、h 或 d，例如 2h",
  ),
  oneLimit: wording("Name one column as the limit", "只能指定一列作为上限"),
  numberPattern: wording(
    "A number has one counter, such as {0000}, among letters, digits, - _ . / and {YYYY}, {YY} or {MM}",
    "编号须含一个流水号（如 {0000}），其余部分只能是字母、汉字、数字、- _ . / 以及 {YYYY}、{YY}、{MM}",
  ),
  currency: wording("A currency is a three-letter code such as USD", "币种须为三个字母的代码，例如 USD"),
};

/** Ids and keys index plain objects, so none may be a name that every object inherits. */
const ownName = z.string().refine((name) => !(name in Object.prototype), ownRules.reserved.en);

/** The name of a flow, a role, a person, an extension or the like. */
export const name = z.string().trim().min(1).max(200);
export const label = z.string().trim().min(1).max(500);
export const prose = z.string().max(limits.textLength);
export const expression = z.string().trim().min(1).max(limits.expressionLength);

/** A node's id. It has no slash, which is reserved for the steps of a sub-process, as in `legal/review`. */
export const nodeId = ownName.regex(/^[^/\p{Cc}]{1,200}$/u, ownRules.nodeId.en);

export const fieldKey = ownName.regex(/^[\p{L}_][\p{L}\p{N}_]{0,99}$/u, ownRules.fieldKey.en);
