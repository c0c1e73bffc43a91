"use client";

import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { Link2Off } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { failureOf } from "@/app/_api/failure";
import { enter, type LinkHolder, postAuth } from "@/app/_api/sign-in";
import { LinkButton } from "@/app/_components/button";
import { Input, Labelled } from "@/app/_components/controls";
import { NewPassword } from "@/app/_components/new-password";
import { Empty, Loaded } from "@/app/_components/states";
import { EntryForm, EntryHeading } from "../entry-form";

function onHashChange(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

/** The page that a one-time link opens. The token is in the URL's fragment, so that no server log sees it. */
export default function WelcomePage(): ReactNode {
  const t = useTranslations("entry");
  const token = useSyncExternalStore(
    onHashChange,
    () => location.hash.slice(1),
    () => undefined,
  );
  const link = useQuery({
    queryKey: ["link", token],
    queryFn: token ? () => postAuth<LinkHolder>("link/inspect", { token }) : skipToken,
    staleTime: "static",
  });
  if (token === "" || (link.error && failureOf(link.error).reason === "LINK_INVALID")) {
    return (
      <Empty icon={Link2Off} title={t("linkSpent")} hint={t("linkSpentHint")}>
        <LinkButton href="/sign-in">{t("signIn")}</LinkButton>
      </Empty>
    );
  }
  return <Loaded query={link}>{(holder) => token && <Redeem key={token} token={token} holder={holder} />}</Loaded>;
}

function Redeem({ token, holder }: { token: string; holder: LinkHolder }): ReactNode {
  const t = useTranslations("entry");
  const [name, setName] = useState("");
  const [username, setUsername] = useState(holder.kind === "person" ? holder.username : "");
  const [password, setPassword] = useState("");
  const setup = holder.kind === "setup";
  const attempt = useMutation({
    mutationFn: () => postAuth("link/redeem", { token, password, ...(setup && { name, username }) }),
    onSuccess: () => enter("/"),
  });
  return (
    <>
      {setup ? (
        <EntryHeading title={t("setup")} hint={t("setupHint")} />
      ) : (
        <EntryHeading title={t("welcome", { name: holder.name })} hint={t("welcomeHint")} />
      )}
      <EntryForm submitLabel={t(setup ? "createAdministrator" : "setPassword")} attempt={attempt}>
        {setup && (
          <Labelled label={t("name")}>
            <Input autoFocus required autoComplete="name" value={name} onChange={setName} />
          </Labelled>
        )}
        <Labelled label={t("username")}>
          <Input
            required
            readOnly={!setup}
            autoComplete="username"
            autoCapitalize="none"
            value={username}
            onChange={setUsername}
          />
        </Labelled>
        <NewPassword value={password} onChange={setPassword} />
      </EntryForm>
    </>
  );
}
