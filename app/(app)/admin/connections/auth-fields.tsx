import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Input, Labelled, Select } from "@/app/_components/controls";
import type { ConnectionInput } from "@/server/features/services/connection-schema";
import type { ShownAuth } from "@/server/features/services/connection-settings";

type Typed = "username" | "password" | "tokenUrl" | "clientId" | "clientSecret" | "scope";
type AuthDraft = Record<Typed, string> & { type: ShownAuth["type"] | "none" };

export function authDraftOf(saved: ShownAuth | null | undefined): AuthDraft {
  return {
    type: "none",
    username: "",
    password: "",
    tokenUrl: "",
    clientId: "",
    clientSecret: "",
    scope: "",
    ...saved,
  };
}

/** A blank secret is left out, which keeps the stored one. */
export function authInputOf({ type, username, password, ...oauth }: AuthDraft): ConnectionInput["auth"] {
  if (type === "none") return null;
  if (type === "basic") return { type, username, ...(password && { password }) };
  const { tokenUrl, clientId, clientSecret, scope } = oauth;
  return { type, tokenUrl, clientId, ...(clientSecret && { clientSecret }), ...(scope.trim() && { scope }) };
}

interface Props {
  value: AuthDraft;
  onChange: (value: AuthDraft) => void;
  savedType?: ShownAuth["type"];
  offersOAuth: boolean;
}

export function AuthFields({ value, onChange, savedType, offersOAuth }: Props): ReactNode {
  const t = useTranslations("connections.auth");
  const types = (["none", "basic", "oauth2"] as const).filter(
    (type) => type !== "oauth2" || offersOAuth || value.type === type,
  );

  function field(key: Typed, required: boolean, type = "text"): ReactNode {
    const isSecret = type === "password";
    return (
      <Labelled label={t(key)} required={required} help={isSecret && t(required ? "secretHelp" : "keepHelp")}>
        <Input
          type={type}
          required={required}
          autoComplete={isSecret ? "new-password" : "off"}
          value={value[key]}
          onChange={(text) => onChange({ ...value, [key]: text })}
        />
      </Labelled>
    );
  }

  return (
    <>
      <Labelled label={t("type")}>
        <Select
          value={value.type}
          options={types.map((type) => ({ value: type, label: t(`types.${type}`) }))}
          onChange={(type) => onChange({ ...value, type })}
        />
      </Labelled>
      {value.type === "basic" && (
        <div className="grid gap-4 sm:grid-cols-2">
          {field("username", true)}
          {field("password", savedType !== "basic", "password")}
        </div>
      )}
      {value.type === "oauth2" && (
        <>
          {field("tokenUrl", true, "url")}
          <div className="grid gap-4 sm:grid-cols-2">
            {field("clientId", true)}
            {field("clientSecret", savedType !== "oauth2", "password")}
          </div>
          {field("scope", false)}
        </>
      )}
    </>
  );
}
