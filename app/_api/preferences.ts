import { type UseMutationResult, useMutation, useSuspenseQuery } from "@tanstack/react-query";
import { useLocale, useTimeZone } from "next-intl";
import type { Locale } from "../_i18n/preferences";
import { api, type Inputs, type Outputs, queryClient, trpc } from "./trpc";

export const myPreferences = trpc.preference.mine.queryOptions();

/** The shell shows no page until this has loaded. */
export function usePreferences(): Outputs["preference"]["mine"] {
  return useSuspenseQuery(myPreferences).data;
}

type Changes = Inputs["preference"]["save"];

/** Not an intent: a repeat is harmless, and going back to an earlier choice must count. Saves take turns. */
export function useSavePreferences(onDone?: (changes: Changes) => void): UseMutationResult<unknown, Error, Changes> {
  return useMutation({
    scope: { id: "preferences" },
    mutationFn: (changes: Changes) => api.preference.save.mutate(changes),
    onSuccess(saved, changes) {
      queryClient.setQueryData(myPreferences.queryKey, (old) => old && { ...old, ...saved });
      onDone?.(changes);
    },
  });
}

/** For the procedures that put things into words. */
export function useReading(): { locale: Locale; timeZone?: string } {
  return { locale: useLocale(), timeZone: useTimeZone() };
}
