import type { Problem } from "../../../core/definition/checks";
import type { Flow } from "../../../core/definition/flow";
import { isJeeflow } from "../../../core/jeeflow";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { examine, isError, readFlow } from "./examine";
import { problemsIn, type Reading, type Source } from "./reading";
import { type Actor, requireOwner } from "./versions";

export interface Inspection extends Pick<Reading, "differences" | "unknownNames"> {
  format: "assent" | "jeeflow";
  /** In Assent's format. Absent, like the next three, when the flow cannot be read at all. */
  flow?: Flow;
  name?: string;
  title?: string;
  nextVersion?: number;
  /** Publishing would be refused for these. */
  problems: Problem[];
  warnings: Problem[];
}

/** What publishing would say, with nothing written. */
export async function inspect(unit: UnitOfWork, actor: Actor, source: Source): Promise<Inspection> {
  const format = isJeeflow(source.content) ? "jeeflow" : "assent";
  let inspection: Inspection = { format, differences: [], unknownNames: [], problems: [], warnings: [] };
  try {
    const reading = readFlow(unit, actor.directory, source);
    const { flow, differences, unknownNames } = reading;
    const { name, title } = flow;
    const counter = await unit.tx.versionCounter.findUnique({ where: { name } });
    inspection = { ...inspection, flow, name, title, nextVersion: (counter?.last ?? 0) + 1, differences, unknownNames };

    await requireOwner(unit.tx, actor, name);
    const problems = await examine(unit, actor.directory, reading);
    return { ...inspection, problems: problems.filter(isError), warnings: problems.filter((each) => !isError(each)) };
  } catch (error) {
    return { ...inspection, problems: problemsIn(error) };
  }
}
