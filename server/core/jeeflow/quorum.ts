import { wording } from "../definition/wording";
import { cannotImport } from "./refusals";
import { comparisons, parseTerm, type Term } from "./syntax";

type Value = number | boolean;

const operations: Partial<Record<string, (left: number, right: number) => Value>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  ...comparisons,
  "&&": (left, right) => left !== 0 && right !== 0,
  "||": (left, right) => left !== 0 || right !== 0,
};

/** A number of voters at which each vote is a tenth of a percent. */
const manyVoters = 1_000;
const smallSizes = Array.from({ length: 24 }, (_, index) => index + 1);

/**
 * The count or share that a completion condition asks for. One ratio can be written in many ways, so this evaluates the
 * condition for many numbers of voters, and takes the quorum that matches them all.
 */
export function quorumOf(condition: string, node: string, voters?: number): number | string {
  const term = parseTerm(condition, node);
  const votesNeeded = (size: number): number | undefined => {
    for (let done = 1; done <= size; done++) if (evaluate(term, done, size, node) === true) return done;
    return undefined;
  };

  const ofMany = votesNeeded(manyVoters);
  if (ofMany !== undefined) {
    const guesses: [number | string, (size: number) => number][] = [
      [`${ofMany / 10}%`, (size) => Math.ceil((size * ofMany) / manyVoters)],
      [`>${(ofMany - 1) / 10}%`, (size) => Math.floor((size * (ofMany - 1)) / manyVoters) + 1],
      [ofMany, () => ofMany],
    ];
    // Where two agree, as ">50%" and "50.1%" do, the shorter is what was meant.
    guesses.sort(([left], [right]) => String(left).length - String(right).length);
    const seen = [...smallSizes, manyVoters / 2].map((size) => ({ size, votes: votesNeeded(size) }));
    const fit = guesses.find(([, needs]) => seen.every(({ size, votes }) => !votes || votes === needs(size)));
    if (fit) return fit[0];
  }
  const ofVoters = voters === undefined ? undefined : votesNeeded(voters);
  if (ofVoters !== undefined) return ofVoters;
  throw cannotImport(
    wording(
      `the completion condition "${condition}" is neither a count nor a share of the votes`,
      `完成条件“${condition}”既不是票数，也不是比例`,
    ),
    node,
  );
}

function evaluate(term: Term, done: number, size: number, node: string): Value {
  if (term.kind === "number") return Number(term.value);
  if (term.kind === "unary" && term.operator === "!") return !evaluate(term.operand, done, size, node);
  if (term.kind === "variable") {
    if (/nrOfCompletedInstances$/i.test(term.name)) return done;
    if (/nrOfActiv(at)?eInstances$/i.test(term.name)) return size - done;
    if (/nrOfInstances$/i.test(term.name)) return size;
    throw cannotImport(
      wording(
        `a completion condition can count votes, but cannot read "${term.name}"`,
        `完成条件可以统计票数，但不能读取“${term.name}”`,
      ),
      node,
    );
  }
  const operation = term.kind === "binary" && operations[term.operator];
  if (!operation)
    throw cannotImport(
      wording("a completion condition can only compare numbers of votes", "完成条件只能比较票数"),
      node,
    );
  // Rounding keeps 30 * 0.1 equal to 3.
  const operand = (side: Term): number => Math.round(Number(evaluate(side, done, size, node)) * 1e9) / 1e9;
  return operation(operand(term.left), operand(term.right));
}
