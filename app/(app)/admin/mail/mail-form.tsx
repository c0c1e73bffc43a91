import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useEdit } from "@/app/_api/edit";
import { via } from "@/app/_api/intent";
import { api, type Outputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Input, Labelled, Select } from "@/app/_components/controls";
import { useDraft } from "@/app/_components/draft";
import { ErrorNotice } from "@/app/_components/notice";
import { languages } from "@/app/_components/preference-items";

const securities = ["starttls", "tls", "none"] as const;

export type Saved = Outputs["mail"]["save"];

interface Props {
  saved: Saved | null;
  hasPassword?: boolean;
  onSaved: (result: Saved, sent: object) => void;
}

export function MailForm({ saved, hasPassword, onSaved }: Props): ReactNode {
  const t = useTranslations("mail");
  const tCommon = useTranslations("common");
  const locale = useLocale();
  const [draft, bind] = useDraft({
    host: saved?.host ?? "",
    port: `${saved?.port ?? 587}`,
    security: saved?.security ?? "starttls",
    user: saved?.user ?? "",
    password: "",
    from: saved?.from ?? "",
    siteUrl: saved?.siteUrl ?? location.origin,
    locale: saved?.locale ?? locale,
  });
  const save = useEdit(saved ?? undefined, via(api.mail.save), onSaved);

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        const { port, user, password } = draft;
        save.mutate({ ...draft, port: Number(port), user: user || null, password: password || undefined });
      }}
    >
      <div className="grid gap-4 sm:grid-cols-4">
        <Labelled required label={t("host")} className="sm:col-span-2">
          <Input required placeholder="smtp.example.com" {...bind("host")} />
        </Labelled>
        <Labelled required label={t("port")}>
          <Input required type="number" min={1} max={65_535} {...bind("port")} />
        </Labelled>
        <Labelled label={t("security")}>
          <Select
            options={securities.map((value) => ({ value, label: t(`securities.${value}`) }))}
            {...bind("security")}
          />
        </Labelled>
      </div>
      <div className="grid gap-4 sm:grid-cols-2">
        <Labelled label={t("user")}>
          <Input autoComplete="off" {...bind("user")} />
        </Labelled>
        <Labelled label={t("password")} help={hasPassword ? t("passwordKept") : undefined}>
          <Input type="password" autoComplete="new-password" {...bind("password")} />
        </Labelled>
        <Labelled required label={t("from")}>
          <Input required type="email" placeholder="approvals@example.com" {...bind("from")} />
        </Labelled>
        <Labelled required label={t("siteUrl")} help={t("siteUrlHelp")}>
          <Input required type="url" {...bind("siteUrl")} />
        </Labelled>
        <Labelled label={t("locale")} help={t("localeHelp")}>
          <Select options={languages} {...bind("locale")} />
        </Labelled>
      </div>
      <ErrorNotice error={save.error} />
      <Button type="submit" look="primary" busy={save.isPending}>
        {saved ? tCommon("save") : t("turnOn")}
      </Button>
    </form>
  );
}
