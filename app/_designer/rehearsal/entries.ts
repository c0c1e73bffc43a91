import { useFormatter, useTranslations } from "next-intl";
import { useNames } from "@/app/_api/names";
import type { Tone } from "@/app/_components/badge";
import { peopleIn, useValueText } from "@/app/_components/form/value-text";
import type { Path } from "@/server/core/engine";
import type { Example, Finding, Untaken } from "@/server/features/flows/rehearsal/findings";
import type { MatrixFinding } from "@/server/features/flows/rehearsal/matrix-findings";
import type { Note } from "@/server/features/flows/rehearsal/player";
import type { Report } from "@/server/features/flows/rehearsal/rehearse";
import type { Reroute } from "@/server/features/flows/rehearsal/reroutes";

/** Anything that a rehearsal found, in words. */
export interface Entry {
  key: string;
  tone: Tone;
  badge: string;
  title: string;
  detail?: string;
  /** The usernames of the starters that it can happen to. */
  people?: string[];
  /** The node to go to, if the draft still has one. */
  node?: string;
  /** The past requests that it is about. */
  requests?: { id: string; number: string }[];
  example: { caption: string; values: [label: string, text: string][]; path: Path; took?: Path; stuck?: string[] };
}

const tones: Record<Note["kind"], Tone> = {
  stuck: "bad",
  empty: "warn",
  selfApproves: "warn",
  selfSkipped: "warn",
  selfPassedUp: "neutral",
};

export function useEntries({ findings, untaken, matrices, past, diagram, fields }: Report): Entry[] {
  const t = useTranslations();
  const format = useFormatter();
  const examples = [...findings, ...untaken].map(({ example }) => example);
  const nameOf = useNames([
    ...new Set([
      ...examples.flatMap(({ starter, form }) => [starter, ...peopleIn(fields, form)]),
      ...past.reroutes.map(({ example }) => example.starter),
    ]),
  ]);
  const valueText = useValueText(nameOf);

  function titleOf(id: string): string {
    const node = diagram.nodes.find((each) => each.id === id);
    return node?.title ?? (node && node.type !== "approval" ? t(`diagram.kinds.${node.type}`) : id);
  }

  function headline({ kind, node, reason = "NO_APPROVER" }: Note): string {
    return t(`rehearsal.found.${kind}`, { step: titleOf(node), reason: t(`incidents.reasons.${reason}`) });
  }

  function madeUp({ starter, form, path }: Example): Entry["example"] {
    const values = Object.entries(form).map(([key, value]): [string, string] => {
      const field = fields.find((each) => each.key === key);
      return [field?.label ?? key, value === null ? t("rehearsal.blank") : valueText(field, value)];
    });
    return { caption: t("rehearsal.example", { name: nameOf(starter) }), values, path };
  }

  function ofFinding(finding: Finding): Entry {
    const { kind, node, reason, count, people, example } = finding;
    return {
      key: `${kind} ${reason} ${node}`,
      tone: tones[kind],
      badge: t("rehearsal.people", { count }),
      title: headline(finding),
      people,
      node,
      example: { ...madeUp(example), stuck: kind === "stuck" ? [node] : [] },
    };
  }

  function ofUntaken({ node, to, example }: Untaken): Entry {
    const edge = diagram.edges.find((each) => each.from === node && each.to === to);
    return {
      key: `untaken ${node} ${to}`,
      tone: "warn",
      badge: t("rehearsal.unused"),
      title: t("rehearsal.found.untaken", { step: titleOf(node), to: titleOf(to) }),
      detail: edge?.label ?? edge?.when ?? t("rehearsal.otherwise"),
      node,
      example: madeUp(example),
    };
  }

  function ofMatrix({ kind, node, table, columns, count, examples }: MatrixFinding, place: number): Entry {
    const texts = examples.map(({ values, rows }) => {
      const cells = Object.entries(values).map(([key, value]) => {
        const column = columns.find((each) => each.key === key);
        return `${column?.label ?? key} ${value === null ? t("rehearsal.blank") : valueText(column, value)}`;
      });
      const keys = rows.length > 0 ? t("rehearsal.matrix.rows", { count: rows.length, keys: format.list(rows) }) : [];
      return [cells, keys].flat().join(t("rehearsal.separator")) || t("rehearsal.matrix.anyRequest");
    });
    const title = t(`rehearsal.matrix.${kind}`, { step: titleOf(node), table });
    return {
      key: `matrix ${place}`,
      tone: "warn",
      badge: t("rehearsal.matrix.count", { count }),
      title,
      detail: [...texts, ...(count > texts.length ? ["…"] : [])].join("\n"),
      node,
      example: { caption: title, values: [], path: { passed: [], current: [node], edges: [] } },
    };
  }

  function ofReroute({ added, dropped, stuck, count, ids, numbers, example: { starter, ...paths } }: Reroute): Entry {
    const changes = (["added", "dropped"] as const).flatMap((change) => {
      const steps = { added, dropped }[change].map(({ title }) => title);
      return steps.length > 0 ? t(`rehearsal.${change}`, { steps: format.list(steps) }) : [];
    });
    const requests = ids.map((id, index) => ({ id, number: numbers[index] ?? id }));
    const nodes = [...(stuck ? [stuck] : []), ...added, ...dropped].map(({ node }) => node);
    return {
      key: `past ${ids[0]}`,
      tone: stuck ? "bad" : "busy",
      badge: t("rehearsal.requests", { count }),
      title: t("rehearsal.found.rerouted"),
      detail: stuck ? headline(stuck) : changes.join(" "),
      node: nodes.find((id) => diagram.nodes.some((each) => each.id === id)),
      requests,
      example: {
        caption: t("rehearsal.pastExample", { number: requests[0]?.number ?? "", name: nameOf(starter) }),
        values: [],
        ...paths,
        stuck: stuck && [stuck.node],
      },
    };
  }

  const entries = [
    ...findings.map(ofFinding),
    ...matrices.map(ofMatrix),
    ...untaken.map(ofUntaken),
    ...past.reroutes.map(ofReroute),
  ];
  return (["bad", "warn", "busy", "neutral"] as const).flatMap((tone) =>
    entries.filter((entry) => entry.tone === tone),
  );
}
