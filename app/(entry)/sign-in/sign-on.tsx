import { queryOptions } from "@tanstack/react-query";
import { useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/app/_components/button";
import { Notice } from "@/app/_components/notice";
import { knows } from "@/app/_i18n/error-text";

export interface Provider {
  name: string | null;
}

/** The company's provider, or null if there is none. */
export const signOnProvider = queryOptions({
  queryKey: ["signOnProvider"],
  staleTime: "static",
  async queryFn(): Promise<Provider | null> {
    const response = await fetch("/api/auth/sign-on");
    return response.ok ? response.json() : null;
  },
});

/** `error` is the code that the last try came back with. */
export function SignOn({ name, next, error }: Provider & { next: string; error: string | null }): ReactNode {
  const t = useTranslations("entry.signOn");
  const { errors } = useMessages().entry.signOn;
  return (
    <div className="mb-4 space-y-4">
      {error && <Notice tone="bad">{knows(errors, error) ? errors[error] : t("failed")}</Notice>}
      <Button
        className="w-full"
        onClick={() => location.assign(`/api/auth/sign-on/start?${new URLSearchParams({ next })}`)}
      >
        <span className="truncate">{name ? t("with", { name }) : t("unnamed")}</span>
      </Button>
      <p className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t after:flex-1 after:border-t">
        {t("or")}
      </p>
    </div>
  );
}
