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

export default function SignInPage(): ReactNode {
  const t = useTranslations("entry");
  const query = useQuery(demoPeople);
  return (
    <Loaded query={query}>
      {(people) =>
        people.length === 0 ? (
          <WithPassword />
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

function WithPassword(): ReactNode {
  const t = useTranslations("entry");
  const next = useSearchParams().get("next") ?? "/";
  const [login, setLogin] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({
    mutationFn: () => postAuth("sign-in/password", { login, password }),
    onSuccess: () => enter(next),
  });
  return (
    <>
      <EntryHeading title={t("signIn")} />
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
