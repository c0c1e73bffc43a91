import { z } from "zod";
import { findJsonFault, jsonFaults } from "../../core/definition/plain-json";
import type { Json } from "../../core/definition/primitives";
import type { Question } from "../../core/engine/command";
import type { CommandOf } from "../../core/engine/commands";
import { registered } from "../extensions/config";
import type { StoredRequest } from "../transaction/requests";
import type { UnitOfWork } from "../transaction/unit-of-work";
import { runExtension } from "./step-context";

const maxOutputSize = 1_000_000;
const usernames = z.array(z.string());

/** Puts the engine's question to the extensions that it names. */
export async function answer(
  unit: UnitOfWork,
  request: StoredRequest,
  question: Question,
  actor?: string,
): Promise<CommandOf<"Answer">["answer"]> {
  const { approverRules, decisionHandlers, handlers } = unit.runtime.config;
  const step = { request, node: question.node, actor };

  switch (question.kind) {
    case "people": {
      const found = new Map<string, string[]>();
      for (const name of question.names) {
        const rule = registered(approverRules, name);
        if (!rule) return { unregistered: name };
        found.set(name, usernames.parse(await runExtension(unit, step, rule)));
      }
      return { value: Object.fromEntries(found) };
    }
    case "decision": {
      const { name, options } = question;
      const handler = registered(decisionHandlers, name);
      if (!handler) return { unregistered: name };
      return storable(name, await runExtension(unit, step, (context) => handler({ ...context, options })));
    }
    case "handler": {
      const { name, input } = question;
      const handler = registered(handlers, name);
      if (!handler) return { unregistered: name };
      return storable(
        name,
        await runExtension(unit, step, (context) => handler({ ...context, input: structuredClone(input) })),
      );
    }
  }
}

function storable(handler: string, result: unknown = null): { value: Json } {
  const found = findJsonFault(result, maxOutputSize);
  if (found) throw new Error(`The result of handler "${handler}" ${jsonFaults[found.fault]}`);
  return { value: structuredClone(result) as Json };
}
