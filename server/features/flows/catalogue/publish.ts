import { invalidFlow, type Problem } from "../../../core/definition/checks";
import type { Flow } from "../../../core/definition/flow";
import type { Prisma, ProcessDefine } from "../../../db/generated/client";
import { announce } from "../../../runtime/actions/listeners";
import { builtIn } from "../../../runtime/directory/built-in";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { audit } from "../../audit/audit";
import { examine, isError, readFlow } from "./examine";
import type { Source } from "./reading";
import { refusal } from "./refusals";
import { type Actor, flowOf, lockCatalogue, requireOwner, versionById } from "./versions";

export interface Publication extends Source {
  note?: string;
  /** The name that the flow must have, where it is published from a draft or over a version. */
  name?: string;
  /** The version to retire: its id, or whichever is the newest. */
  retire?: number | "newest";
}

export interface Published {
  id: string;
  name: string;
  version: number;
  warnings: Omit<Problem, "severity">[];
}

/** Adds a version. Open requests stay on the version that they began with, even one that this retires. */
export async function publish(unit: UnitOfWork, actor: Actor, publication: Publication): Promise<Published> {
  const { tx } = unit;
  const { note, retire } = publication;
  const reading = readFlow(unit, actor.directory, publication);
  const { flow, original, differences } = reading;
  const { name, title, category } = flow;
  if (publication.name !== undefined && publication.name !== name) {
    throw refusal("FLOW_NAME_DIFFERS", `Expected a flow named "${publication.name}", but this one is "${name}".`);
  }

  await lockCatalogue(tx);
  const newest = await requireOwner(tx, actor, name);
  const problems = await examine(unit, actor.directory, reading);
  if (problems.some(isError)) throw invalidFlow(problems);

  const retired = typeof retire === "number" ? await versionById(tx, retire) : retire && newest;
  if (retired) await tx.processDefine.update({ where: { id: retired.id }, data: { retired: true } });

  const { username } = actor.me;
  const { last: version } = await tx.versionCounter.upsert({
    where: { name },
    create: { name, last: 1 },
    update: { last: { increment: 1 } },
  });
  const { id } = await tx.processDefine.create({
    select: { id: true },
    data: {
      name,
      version,
      title,
      category,
      note,
      content: { ...flow, owners: flow.owners ?? inheritedOwners(newest, username) },
      original: original as Prisma.InputJsonValue | undefined,
      children: flow.nodes.flatMap((node) => (node.type === "subprocess" ? [node.flow] : [])),
      enabled: retired?.enabled,
      publishedBy: username,
    },
  });

  const action = retire ? "processDefine.redeploy" : "processDefine.deploy";
  await audit(tx, { actor: username, action, subject: `flow:${name}`, reason: note, details: { version } });
  const at = new Date(unit.now).toISOString();
  announce(unit, [
    { type: "FlowPublished", id: `flow-${id}`, definitionId: `${id}`, flow: name, version, actor: username, at },
  ]);
  return { id: `${id}`, name, version, warnings: [...differences, ...problems] };
}

export async function setEnabled({ tx }: UnitOfWork, actor: Actor, id: number, enabled: boolean): Promise<void> {
  await lockCatalogue(tx);
  const { name, version } = await versionById(tx, id);
  await requireOwner(tx, actor, name);
  await tx.processDefine.update({ where: { id }, data: { enabled } });
  const details = { version, enabled };
  await audit(tx, { actor: actor.me.username, action: "processDefine.upAndDown", subject: `flow:${name}`, details });
}

/** Publishing a new version must not take a flow from its owners. What the key publishes is the administrators'. */
function inheritedOwners(newest: ProcessDefine | null, publisher: string): Flow["owners"] {
  if (newest) return flowOf(newest).owners;
  return publisher === builtIn.username ? {} : { users: [publisher] };
}
