import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useNames } from "../_api/names";
import { type Outputs, trpc } from "../_api/trpc";
import { useErrorText } from "../_i18n/error-text";
import { Picker, type PickerValueProps } from "./picker";

interface Search {
  found?: Outputs["directory"]["search"];
  onSearch: (text: string) => void;
  status?: string;
  /** Filters the previous results while the next load, so that a quick Enter cannot pick someone who does not match. */
  fits: (...names: string[]) => boolean;
}

function useDirectorySearch(): Search {
  const t = useTranslations("common");
  const textOf = useErrorText();
  const [text, onSearch] = useState("");
  const search = useQuery(trpc.directory.search.queryOptions({ text }, { placeholderData: keepPreviousData }));
  const waiting = search.isFetching ? t("loading") : undefined;
  const fits: Search["fits"] = (...names) =>
    !search.isPlaceholderData || names.some((name) => name.toLowerCase().includes(text.trim().toLowerCase()));
  return { found: search.data, fits, onSearch, status: search.error ? textOf(search.error) : waiting };
}

/** Picks usernames: from everyone, or only `from` these. */
export function PeoplePicker({ from, ...props }: PickerValueProps & { from?: string[] }): ReactNode {
  const { found, fits, ...search } = useDirectorySearch();
  const nameOf = useNames(from ?? props.value, found?.people);
  if (from) return <Picker {...props} choices={from} labelOf={nameOf} />;
  const choices = found?.people.flatMap(({ username, name }) => (fits(username, name) ? username : [])) ?? [];
  return <Picker {...props} {...search} choices={choices} labelOf={nameOf} />;
}

export function DepartmentPicker(props: PickerValueProps): ReactNode {
  const { found, fits, ...search } = useDirectorySearch();
  return (
    <Picker {...props} {...search} choices={found?.departments.flatMap(({ name }) => (fits(name) ? name : [])) ?? []} />
  );
}
