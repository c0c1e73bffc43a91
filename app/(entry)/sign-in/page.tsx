"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { demoPeople, enter, postAuth } from "@/app/_api/sign-in";
import { Input, Labelled } from "@/app/_components/controls";
import { DemoPeople } from "@/app/_components/demo-people";
import { Loaded } from "@/app/_components/states";
import { EntryForm, EntryHeading } from "../entry-form";
import { type Provider, SignOn, signOnProvider } from "./sign-on";

export default function SignInPage(): ReactNode {
  const t = useTranslations("entry");
  const query = useQuery(demoPeople);
  const provider = useQuery(signOnProvider);
  return (
    <Loaded query={query}>
      {(people) =>
        people.length === 0 ? (
          <Loaded query={provider}>{(found) => <WithPassword provider={found} />}</Loaded>
        ) : (
          <>
            <EntryHeading title={t("signInAs")} hint={t("demoHint")} />
            <DemoPeople people={people} />
          </>
        )
      }
    </Loaded>
  );
}

function WithPassword({ provider }: { provider: Provider | null }): ReactNode {
  const t = useTranslations("entry");
  const params = useSearchParams();
  const next = params.get("next") ?? "/";
  const [login, setLogin] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({
    mutationFn: () => postAuth("sign-in/password", { login, password }),
    onSuccess: () => enter(next),
  });
  return (
    <>
      <EntryHeading title={t("signIn")} />
      {provider && <SignOn {...provider} next={next} error={params.get("error")} />}
      <EntryForm submitLabel={t("signIn")} attempt={attempt}>
        <Labelled label={t("login")}>
          <Input autoFocus required autoComplete="username" autoCapitalize="none" value={login} onChange={setLogin} />
        </Labelled>
        <Labelled label={t("password")}>
          <Input required type="password" autoComplete="current-password" value={password} onChange={setPassword} />
        </Labelled>
      </EntryForm>
      <p className="mt-4 text-xs text-muted">{t("noPassword")}</p>
    </>
  );
}
