import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { trpc } from "./trpc";

export type NameOf = (username: string) => string;

/** Looks up people's names. A username stands in until its name arrives, unless it is `known` already. */
export function useNames(usernames: string[], known: { username: string; name: string }[] = []): NameOf {
  const { data = [] } = useQuery(
    trpc.directory.names.queryOptions(
      { usernames },
      { enabled: usernames.length > 0, placeholderData: keepPreviousData, staleTime: 60_000 },
    ),
  );
  const names = new Map([...known, ...data].map(({ username, name }) => [username, name]));
  return (username) => names.get(username) ?? username;
}
