import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useNames } from "../_api/names";
import { type Outputs, trpc } from "../_api/trpc";
import { useErrorText } from "../_i18n/error-text";
import { Picker, type Picking } from "./picker";

interface Search {
  found?: Outputs["directory"]["search"];
  onSearch: (text: string) => void;
  status?: string;
}

function useDirectorySearch(): Search {
  const t = useTranslations("common");
  const textOf = useErrorText();
  const [text, onSearch] = useState("");
  const search = useQuery(trpc.directory.search.queryOptions({ text }, { placeholderData: keepPreviousData }));
  const waiting = search.isFetching ? t("loading") : undefined;
  return { found: search.data, onSearch, status: search.error ? textOf(search.error) : waiting };
}

/** Picks usernames: from everyone, or only `from` these. */
export function PeoplePicker({ from, ...picking }: Picking & { from?: string[] }): ReactNode {
  const { found, ...search } = useDirectorySearch();
  const nameOf = useNames(from ?? picking.value, found?.people);
  if (from) return <Picker {...picking} choices={from} labelOf={nameOf} />;
  const choices = found?.people.map(({ username }) => username) ?? [];
  return <Picker {...picking} {...search} choices={choices} labelOf={nameOf} />;
}

export function DepartmentPicker(picking: Picking): ReactNode {
  const { found, ...search } = useDirectorySearch();
  return <Picker {...picking} {...search} choices={found?.departments.map(({ name }) => name) ?? []} />;
}
