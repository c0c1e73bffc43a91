import { keepPreviousData } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useTimeZone } from "next-intl";
import { type Inputs, paged } from "@/app/_api/trpc";
import type { ListName } from "@/server/features/requests/lists/filter";

const common = ["flow", "step", "state", "starter", "from", "to"] as const;
/** The starter's attribute, and the value that it must have. Every list takes them. */
const ofAttribute = ["attribute", "is"] as const;
const ofRequests = [...common, "dated", "holder", "passed", "overdue"] as const;

export const filtersOf = {
  todo: ["flow", "step", "from", "to", "starter", "overdue"],
  done: [...common, "overdue"],
  copied: [...common, "overdue", "unread"],
  mine: ofRequests,
  all: ofRequests,
} as const satisfies Record<ListName, readonly string[]>;

export type FilterName = (typeof filtersOf)[ListName][number];
export type Address = Partial<Record<FilterName | (typeof ofAttribute)[number] | "q" | "sort" | "open", string>>;

type Input = NonNullable<Inputs["processTask"]["todoList"]>;

/** A list as the address describes it, so that Back, reloading and links all work. */
export interface ListView {
  list: ListName;
  parameters: Address;
  /** `parameters` as the input of the list's procedure, which validates the values. */
  input: Input;
  isNarrowed: boolean;
}

/** The last results stay on screen until the next arrive. */
export const searched = { ...paged, placeholderData: keepPreviousData };

export function useListView(list: ListName): ListView {
  const address = useSearchParams();
  const timeZone = useTimeZone();
  const names: string[] = ["q", "sort", ...ofAttribute, ...filtersOf[list]];
  const parameters: Address = Object.fromEntries([...address].filter(([name, value]) => value && names.includes(name)));
  const { state, overdue, unread, from, to } = parameters;
  const { attribute: key, is: value, ...others } = parameters;
  const input = {
    ...others,
    starterAttribute: key && value?.trim() ? { key, value } : undefined,
    state: state?.split(","),
    overdue: overdue ? true : undefined,
    unread: unread ? true : undefined,
    timeZone: from || to ? timeZone : undefined,
  } as Input;
  return { list, parameters, input, isNarrowed: Object.keys(parameters).some((name) => name !== "sort") };
}

/** Changes URL parameters without a page load. An empty value removes its parameter. */
export function changeAddress(changes: Address, how: "pushState" | "replaceState" = "pushState"): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history[how](null, "", url);
}

export function clearFilters({ list }: ListView): void {
  changeAddress(Object.fromEntries(["q", ...ofAttribute, ...filtersOf[list]].map((name) => [name, ""])));
}
