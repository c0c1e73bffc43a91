import { z } from "zod";
import { type Flow, flowSchema } from "@/server/core/definition/flow";

/** A schema with the same shape and defaults but no limits or patterns, since a draft may be half filled in. */
export function loosened<Schema extends z.core.SomeType>(schema: Schema): Schema {
  return loosen(schema) as Schema;
}

function loosen(schema: z.core.SomeType): z.core.SomeType {
  const typed = schema as z.core.$ZodTypes;
  const { def } = typed._zod;
  const withParts = (parts: object): z.core.SomeType => z.clone(typed, { ...def, ...parts, checks: [] } as never);
  switch (def.type) {
    case "string":
      return z.string();
    case "number":
      return z.number();
    case "array":
      return z.array(loosen(def.element));
    case "record":
      return z.record(z.string(), loosen(def.valueType));
    case "object":
      return withParts({
        shape: Object.fromEntries(Object.entries(def.shape).map(([key, part]) => [key, loosen(part)])),
      });
    case "union":
      return withParts({ options: def.options.map(loosen) });
    case "pipe":
      return withParts({ out: loosen(def.out) });
    case "optional":
    case "default":
    case "prefault":
      return withParts({ innerType: loosen(def.innerType) });
    default:
      return schema;
  }
}

const draftSchema = loosened(flowSchema);

/** A draft's content with its defaults filled in, unless it is no flow in Assent's format. */
export function readDraft(content: unknown): Flow | undefined {
  return draftSchema.safeParse(content).data;
}

export function blankFlow(name: string, title: string): Flow {
  return draftSchema.parse({
    format: 1,
    name,
    title,
    nodes: [
      { id: "start", type: "start" },
      { id: "end", type: "end" },
    ],
    edges: [{ from: "start", to: "end" }],
  });
}

/** The name itself if it is free, or else with the lowest number that makes it so. */
export function unusedName(wanted: string, taken: ReadonlySet<string>): string {
  const stem = wanted.replace(/\d+$/, "");
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = stem + number;
  return name;
}
