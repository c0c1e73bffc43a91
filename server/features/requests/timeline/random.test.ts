import fc from "fast-check";
import { expect, test } from "vitest";
import { Dice } from "../../../../tests/support/engine/dice";
import { answerAtRandom, randomCommand, randomForm } from "../../../../tests/support/engine/random-command";
import { randomFlows, usernames } from "../../../../tests/support/engine/random-flow";
import { scenario } from "../../../../tests/support/engine/scenario";
import { locales } from "../../../core/locale";
import { Refusal } from "../../../core/refusal";
import { Visibility } from "../../../core/visibility/visibility";
import { isTimelineEvent } from "./events";
import { sentenceOf } from "./sentence";
import { TimelineWording } from "./wording";

const numRuns = Number(process.env.RANDOM_REQUESTS ?? 120);
const seed = Number(process.env.RANDOM_SEED ?? 1);

/** Marks each name, so that a sentence shows whom it speaks of. */
const names = { get: (username) => `‹${username}›` };

/** Puts a marker in place of every empty value, which shows if the message uses that value. */
class Proofreader extends TimelineWording {
  say(key, facts = {}) {
    const marked = Object.entries(facts).map(([name, fact]) => [name, fact === "" || fact === undefined ? "∅" : fact]);
    return super.say(key, Object.fromEntries(marked));
  }
}

const faults = {
  "shows an empty value": /∅|undefined|NaN|“”|\[object/,
  "is not a whole sentence": /^\s|[^.。]$| {2}| [,.](?!\d)/,
  "lists someone twice": /(‹[^›]+›)(?:(?:, and |, | and |、|和)‹[^›]+›)*(?:, and |, | and |、|和)\1/,
  "puts someone in their own place":
    /(‹[^›]+›)[^.]*(?:in place of|stands in for|standing in for) [^.]*\1|(‹[^›]+›)[^。]*(?:改派给了|代理)[^。]*\2/,
};

function randomRequest(flowRolls, commandRolls) {
  const { flow, subflows } = randomFlows(new Dice(flowRolls));
  const dice = new Dice(commandRolls);
  const form = { amount: 100, ...randomForm(dice) };
  const request = scenario(flow, { subflows, answer: answerAtRandom }).start("ann", form);
  for (let turn = 0; turn < 60; turn++) {
    if (dice.oneIn(12)) request.wait(dice.pick(["20m", "3h", "2d"]));
    if (dice.oneIn(20)) request.change(dice.pick(usernames), { active: dice.oneIn(2) }, dice.sometimes(3, usernames));
    if (dice.oneIn(20))
      request.change(dice.pick(usernames), { standIns: [{ deputy: dice.pick(usernames), flows: [] }] });
    try {
      request.send(randomCommand(request, dice));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return request;
}

test("every sentence of random requests is whole and makes sense, in each language", { timeout: 0 }, () => {
  const found = new Map();
  const told = new Set();
  const property = fc.property(Dice.arbitrary(400), Dice.arbitrary(900), (flowRolls, commandRolls) => {
    const { graph, state, events } = randomRequest(flowRolls, commandRolls);
    for (const standing of ["administrator", "none"]) {
      const visibility = new Visibility(graph, state, { username: "ann", standing });
      for (const locale of locales) {
        const words = new Proofreader(locale, graph, names, "UTC");
        for (const event of events.filter(isTimelineEvent)) {
          const text = sentenceOf(event, graph, visibility, words);
          told.add(event.type);
          // An administrator may well give a task to themselves, so the actor is left out of the comparison.
          const said = event.type === "TaskReassigned" ? text.replace(names.get(event.actor), "X") : text;
          for (const [fault, pattern] of Object.entries(faults)) {
            if (pattern.test(said)) found.set(`${event.type} in ${locale} ${fault}`, text);
          }
        }
      }
    }
  });
  fc.assert(property, { seed, numRuns, endOnFailure: true });

  expect(Object.fromEntries(found)).toEqual({});
  expect(told.size).toBeGreaterThan(35);
});
