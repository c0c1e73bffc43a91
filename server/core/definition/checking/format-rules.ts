import type { z } from "zod";
import { excerpt, type JsonFault, jsonFaults } from "../plain-json";
import { ownRules } from "../primitives";
import { type Wording, wording } from "../wording";

const jsonFaultsInChinese: Record<JsonFault, string> = {
  badCharacter: "包含无法保存的字符",
  reservedKey: "使用了保留名称作为键",
  tooDeep: "嵌套层级过深",
  tooLarge: "内容过大",
  notJson: "不是有效的 JSON",
};

const shapes: Record<string, Wording> = {
  string: wording("text", "文本"),
  number: wording("a number", "数字"),
  int: wording("a whole number", "整数"),
  boolean: wording("true or false", "true 或 false"),
  array: wording("a list", "列表"),
};

const units: Record<string, Wording> = {
  string: wording(" characters", " 个字符"),
  array: wording(" entries", " 项"),
};

export function brokenJsonRule(fault: JsonFault): Wording {
  return wording(`it ${jsonFaults[fault]}`, jsonFaultsInChinese[fault]);
}

/** Says which rule of the flow format a value breaks. The issue must have been made with `reportInput`. */
export function brokenRule(issue: z.core.$ZodIssue): Wording {
  const own = Object.values(ownRules).find(({ en }) => en === issue.message);
  if (own) return own;
  if (issue.input === undefined) return wording("missing", "缺少此项");
  switch (issue.code) {
    case "invalid_type": {
      const shape = shapes[issue.expected] ?? wording("an object", "对象");
      return wording(`it must be ${shape.en}`, `必须是${shape["zh-CN"]}`);
    }
    case "invalid_value": {
      const values = excerpt(issue.values.map(String).join(", "));
      return wording(`it must be one of ${values}`, `只能是 ${values} 之一`);
    }
    case "unrecognized_keys": {
      const keys = excerpt(issue.keys.map((key) => `"${key}"`).join(", "));
      return wording(`there is no setting ${keys}`, `没有 ${keys} 这个设置`);
    }
    case "too_small": {
      const unit = units[issue.origin];
      if (unit && issue.minimum === 1) return wording("it must not be empty", "不能为空");
      return wording(
        `the least is ${issue.minimum}${unit?.en ?? ""}`,
        `至少为 ${issue.minimum}${unit?.["zh-CN"] ?? ""}`,
      );
    }
    case "too_big": {
      const unit = units[issue.origin];
      return wording(
        `the most is ${issue.maximum}${unit?.en ?? ""}`,
        `最多为 ${issue.maximum}${unit?.["zh-CN"] ?? ""}`,
      );
    }
    case "invalid_union":
      return wording("it is none of the kinds that are known here", "不是此处支持的类型");
    default:
      return wording("it is not written in the expected form", "格式不正确");
  }
}
