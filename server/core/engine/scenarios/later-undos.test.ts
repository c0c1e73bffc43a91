import { expect, test } from "vitest";
import { by, command, flow } from "../../../../tests/support/engine/flows";
import { scenario } from "../../../../tests/support/engine/scenario";
import { incidents } from "..";

const accepted = { accepted: true };
const undo = (replyWithin) => ({ connection: "erp", path: "/undo", replyWithin });
const undosIn = (request) => request.eventsOf("UndoStarted").map(({ node, index }) => `${node}:${index}`);

/** A withdrawn request whose first undo, that of `two`, has just been sent. */
function withdrawn(settings = { undo: undo("1h") }) {
  const request = scenario(flow({ one: command(), two: command({}, settings), step: by("bob") }))
    .start()
    .reply("one")
    .reply("two")
    .act("ann", "Withdraw");
  const { call } = request.eventsOf("UndoStarted")[0];
  const answer = (result, index = 0) => request.send({ type: "SettleUndo", call, index, result });
  const repair = (type, incident = incidents(request.state)[0]?.id, rest = {}) =>
    request.send({ type, incident, actor: "admin", reason: "Checked", ...rest });
  return { request, answer, repair };
}

test("the next undo waits for the report, and gets its hints", () => {
  const { request, answer } = withdrawn();
  expect(undosIn(answer(accepted))).toEqual(["two:0"]);
  expect(undosIn(answer({ hints: { refund: 5 } }))).toEqual(["two:0", "one:0"]);
  expect(request.latest.at(-1).body.hints).toEqual({ refund: 5 });
  expect(request.undone("one").state.status).toBe("withdrawn");
});

test("a report may overtake the acceptance, or come twice, and never settles the step's next undo", () => {
  const { request, answer } = withdrawn({ undo: [undo("1h"), undo("1h")] });
  answer({});
  for (const late of [accepted, {}, { refused: "No" }]) expect(answer(late).latest).toEqual([]);
  expect(undosIn(request)).toEqual(["two:0", "two:1"]);
});

test("a second acceptance does not put off the incident", () => {
  const { request, answer } = withdrawn();
  answer(accepted).wait("59m");
  expect(answer(accepted).latest).toEqual([]);
  expect(request.wait("1m").incidents()).toEqual(["two:UNDO_OVERDUE"]);
});

test.each([
  ["its own time", { undo: undo("2h"), replyWithin: "1h" }, 120],
  ["the step's time", { replyWithin: "1h" }, 60],
  ["the step's incidentAfter", {}, 15],
])("a missing report is an incident after %s, which a late report ends", (_, settings, minutes) => {
  const { request, answer } = withdrawn(settings);
  expect(
    answer(accepted)
      .wait(`${minutes - 1}m`)
      .incidents(),
  ).toEqual([]);
  expect(request.wait("1m").incidents()).toEqual(["two:UNDO_OVERDUE"]);
  expect(answer({}).incidents()).toEqual([]);
});

test("an overdue undo is sent again by a retry, or is settled by hand", () => {
  const { request, answer, repair } = withdrawn();
  answer(accepted).wait("1h");
  expect(undosIn(repair("RetryIncident"))).toEqual(["two:0", "two:0"]);
  answer(accepted).wait("1h");
  expect(undosIn(repair("SettleByHand")).at(-1)).toBe("one:0");
  expect(request.incidents()).toEqual([]);
});

test("a reported refusal is an incident that an acceptance does not end, and a success does", () => {
  const { answer } = withdrawn();
  expect(answer({ refused: "No" }).incidents()).toEqual(["two:UNDO_REFUSED"]);
  expect(answer(accepted).wait("2h").incidents()).toEqual(["two:UNDO_REFUSED"]);
  expect(undosIn(answer({}))).toEqual(["two:0", "one:0"]);
});

test("after a restore a report starts nothing, and reconciling sends the undo again", () => {
  const { request, answer, repair } = withdrawn({ undo: [undo("1h"), undo("1h")] });
  answer(accepted).send({ type: "NoteRestore" });
  expect(answer({}).latest).toEqual([]);
  expect(undosIn(repair("Reconcile", request.state.restored.id, { afresh: [] }))).toEqual(["two:0", "two:0"]);
});

test("a call that a broker accepts is overdue after incidentAfter, if its step names no other time", () => {
  const request = scenario(flow({ one: command() })).start();
  expect(request.reply("one", { outcome: "accepted" }).wait("15m").incidents()).toEqual(["one:REPLY_OVERDUE"]);
});
