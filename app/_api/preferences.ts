import { type UseMutationResult, useMutation, useSuspenseQuery } from "@tanstack/react-query";
import { useLocale, useTimeZone } from "next-intl";
import type { Locale } from "../_i18n/preferences";
import { api, type Inputs, type Outputs, queryClient, trpc } from "./trpc";

export const myPreferences = trpc.preference.mine.queryOptions();

/** The person's preferences. It never suspends inside a page, since the shell renders none until they have loaded. */
export function usePreferences(): Outputs["preference"]["mine"] {
  return useSuspenseQuery(myPreferences).data;
}

type Changes = Inputs["preference"]["save"];

export function keepPreferences(saved: Outputs["preference"]["save"]): void {
  queryClient.setQueryData(myPreferences.queryKey, (old) => old && { ...old, ...saved });
}

/** Saves are sent one after another, so the last choice wins. They need no idempotency key: a repeat is harmless. */
export function useSavePreferences(onDone?: (changes: Changes) => void): UseMutationResult<unknown, Error, Changes> {
  return useMutation({
    scope: { id: "preferences" },
    mutationFn: (changes: Changes) => api.preference.save.mutate(changes),
    onSuccess(saved, changes) {
      keepPreferences(saved);
      onDone?.(changes);
    },
  });
}

/** The reader's locale and time zone, as input for the procedures that return translated text. */
export function useReading(): { locale: Locale; timeZone?: string } {
  return { locale: useLocale(), timeZone: useTimeZone() };
}
