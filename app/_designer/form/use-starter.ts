import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useAttributes } from "@/app/_api/attributes";
import { useMe } from "@/app/_api/me";
import { trpc } from "@/app/_api/trpc";
import type { StarterFacts } from "@/server/core/definition/expression";

/** The designer as the starter of the form that is being previewed. */
export function useStarter(): StarterFacts {
  const { username, name, departments, calendarZone } = useMe();
  const profile = useQuery(trpc.directory.profile.queryOptions()).data;
  const calendar = useQuery(trpc.directory.calendar.queryOptions({ name: profile?.calendar ?? undefined })).data;
  const attributes = useAttributes();
  const attributeFields = useMemo(() => attributes?.filter((attribute) => !attribute.private), [attributes]);
  // Canadian English writes dates as 2030-01-31.
  const startedOn = new Date().toLocaleDateString("en-CA", { timeZone: calendar?.timeZone });
  return {
    username,
    name,
    departments,
    department: departments[0] ?? null,
    manager: null,
    roles: [],
    posts: [],
    timeZone: calendarZone,
    attributes: profile?.attributes,
    attributeFields,
    calendar,
    request: { id: null, number: null, startedOn },
  };
}
