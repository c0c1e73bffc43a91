import type { Tone } from "@/app/_components/badge";
import type { Report } from "@/server/features/flows/rehearsal/rehearse";

type Verdict = "nobodyStarts" | "capped" | "partlyHidden" | "unusedBranches" | "nothingStuck" | "nothingChanged";

/**
 * The sentences that head a report. It claims that nothing gets stuck or changes only if everything was tried,
 * and is green only if there is no warning below it either.
 */
export function verdictsOn({ people, capped, findings, untaken, matrices, past }: Report): [Verdict, Tone][] {
  const gaps = holding({
    nobodyStarts: people === 0,
    capped,
    partlyHidden: past.partlyHidden,
    unusedBranches: untaken.length > 0,
  });
  const hasGap = matrices.some(({ kind }) => kind !== "overlap");
  const isStuck = hasGap || findings.some(({ kind }) => kind === "stuck") || past.reroutes.some(({ stuck }) => stuck);
  const assurances = holding({
    nothingStuck: gaps.length === 0 && !isStuck,
    nothingChanged: past.compared > 0 && past.changed === 0 && !past.partlyHidden,
  });
  const isClean =
    gaps.length === 0 && !isStuck && matrices.length === 0 && findings.every(({ kind }) => kind === "selfPassedUp");
  return [
    ...gaps.map((verdict): [Verdict, Tone] => [verdict, "warn"]),
    ...assurances.map((verdict): [Verdict, Tone] => [verdict, isClean ? "good" : "neutral"]),
  ];
}

function holding(conditions: Partial<Record<Verdict, boolean>>): Verdict[] {
  return (Object.keys(conditions) as Verdict[]).filter((verdict) => conditions[verdict]);
}
