import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { queryClient, streamingApi } from "@/app/_api/trpc";
import type { Flow } from "@/server/core/definition/flow";
import type { Report, Update } from "@/server/features/flows/rehearsal/rehearse";

export type Progress = Exclude<Update, { stage: "done" }>;

interface Rehearsing {
  /** The last report, and the draft that it is about. */
  last?: { report: Report; flow: Flow };
  /** Set while a rehearsal runs. */
  progress?: Progress;
  error: unknown;
  start(): void;
  stop(): void;
}

const beginning: Progress = { stage: "people", done: 0, total: 0 };

/** The report lives in the query cache, so that it is still there after a visit to the step that it speaks of. */
export function useRehearsal(flow: Flow): Rehearsing {
  const [progress, setProgress] = useState(beginning);
  const queryKey = ["rehearsal", flow.name];
  const query = useQuery({
    queryKey,
    enabled: false,
    retry: false,
    structuralSharing: false,
    gcTime: 3_600_000,
    async queryFn({ signal }) {
      setProgress(beginning);
      for await (const update of await streamingApi.processDesign.rehearse.query({ content: flow }, { signal })) {
        if (update.stage === "done") return { report: update.report as Report, flow };
        setProgress(update);
      }
      throw new Error("The rehearsal ended without a report");
    },
  });
  return {
    last: query.data,
    progress: query.isFetching ? progress : undefined,
    error: query.error,
    start: () => void query.refetch(),
    stop: () => void queryClient.cancelQueries({ queryKey }),
  };
}
