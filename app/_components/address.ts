import { useSearchParams } from "next/navigation";

type Values<Key extends string> = Partial<Record<Key, string>>;

/** An address with these parameters, less the blank ones. */
export function addressOf(path: string, values: Values<string>): string {
  const given = Object.entries(values).filter((entry): entry is [string, string] => !!entry[1]);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Choices that are kept in the address, so that a reload, a link and the back button all keep them. */
export function useAddress<Key extends string>(): [Values<Key>, (changes: Values<Key>) => void] {
  const values = Object.fromEntries(useSearchParams()) as Values<Key>;
  return [values, (changes) => history.replaceState(null, "", addressOf(location.pathname, { ...values, ...changes }))];
}
