import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useAttributes } from "@/app/_api/attributes";
import { failureOf } from "@/app/_api/failure";
import { useMe } from "@/app/_api/me";
import { api } from "@/app/_api/trpc";
import { type CheckOptions, checkFlow, type Known, type Problem, parseFlow } from "@/server/core/definition/checks";
import type { Flow } from "@/server/core/definition/flow";
import type { Subflows } from "@/server/core/definition/graph";
import { loadSubflows } from "@/server/core/definition/subflows";
import { useTables } from "./tables";
import { useBalances, useVocabulary, type Vocabulary } from "./vocabulary";

const pauseMs = 200;

/** The node of this flow that a problem belongs to. For a step in a sub-process, that is the sub-process. */
export function ownerOf({ node }: Problem): string | undefined {
  return node?.split("/")[0];
}

/** Runs the same checks as publishing does, after each pause in editing, so that they never slow down typing. */
export function useProblems(flow: Flow): Problem[] {
  const vocabulary = useVocabulary();
  const subflows = useSubflows(flow);
  const tables = useTables();
  const attributes = useAttributes();
  const mayReadPrivate = useMe().access === "administrator";
  const balances = useBalances({ enabled: flow.draws !== undefined });
  const [problems, setProblems] = useState<Problem[]>([]);
  useEffect(() => {
    if (!subflows) return;
    const timer = setTimeout(
      () =>
        setProblems(
          problemsIn(flow, {
            subflows,
            tables,
            known: vocabulary && { ...knownIn(vocabulary), balances, attributes, mayReadPrivate },
          }),
        ),
      pauseMs,
    );
    return () => clearTimeout(timer);
  }, [flow, subflows, tables, attributes, mayReadPrivate, vocabulary, balances]);
  return problems;
}

function problemsIn(flow: Flow, options: CheckOptions): Problem[] {
  try {
    return checkFlow(parseFlow(JSON.parse(JSON.stringify(flow))), options);
  } catch (error) {
    const unfinished = failureOf(error).details?.problems as Problem[] | undefined;
    if (!unfinished) throw error;
    // A half-filled step does not hide the faults of the others, but nothing can be checked against a broken form.
    if (unfinished.some(({ field }) => field !== undefined)) return unfinished;
    const others = checkFlow(flow, options).filter(({ node }) => !unfinished.some((each) => each.node === node));
    return [...unfinished, ...others];
  }
}

function knownIn(vocabulary: Vocabulary): Known {
  const exactly = (names: string[]) => (name: string) => names.includes(name);
  const ignoringCase = (names: string[]): ((name: string) => boolean) => {
    const folded = new Set(names.map((name) => name.toLowerCase()));
    return (name) => folded.has(name.toLowerCase());
  };
  return {
    person: ignoringCase(vocabulary.people),
    role: ignoringCase(vocabulary.roles),
    post: ignoringCase(vocabulary.posts),
    department: ignoringCase([...vocabulary.departments, ...vocabulary.formerDepartments]),
    staffedDepartment: ignoringCase(vocabulary.staffedDepartments),
    connection: exactly(vocabulary.connections),
    interceptor: exactly(vocabulary.interceptors),
    approverRule: exactly(vocabulary.approverRules),
    decisionHandler: exactly(vocabulary.decisionHandlers),
    customHandler: exactly(vocabulary.handlers),
    executor: (name) => (["query", "command"] as const).find((kind) => vocabulary[kind].includes(name)),
  };
}

const none: Subflows = new Map();

function useSubflows(flow: Flow): Subflows | undefined {
  const called = flow.nodes.flatMap((node) => (node.type === "subprocess" ? [[node.id, node.flow, node.version]] : []));
  const { data, isError } = useQuery({
    queryKey: ["subflows", called],
    queryFn: () => loadSubflows(flow, publishedFlow),
    enabled: called.length > 0,
    placeholderData: keepPreviousData,
  });
  return called.length === 0 || isError ? none : data;
}

async function publishedFlow(name: string, version?: number): Promise<Flow | undefined> {
  if (name.trim() === "") return undefined;
  let cursor: string | null | undefined;
  do {
    const page = await api.processDefine.page.query({ name, allVersions: version !== undefined, cursor });
    const found = page.items.find((each) => version === undefined || each.version === version);
    if (found) return (await api.processDefine.detail.query({ id: found.id })).content as Flow;
    cursor = page.nextCursor;
  } while (cursor);
  return undefined;
}
