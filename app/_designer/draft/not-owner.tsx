import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useNames } from "@/app/_api/names";
import { Notice } from "@/app/_components/notice";
import type { Audience } from "@/server/core/definition/people-rule";

/** Tells a designer that a flow is somebody else's, and whom to ask. */
export function NotOwner({ owners, children }: { owners?: Audience; children?: ReactNode }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { users = [], roles = [], departments = [] } = owners ?? {};
  const nameOf = useNames(users);
  const names = [...users.map(nameOf), ...roles.map((name) => t("design.words.role", { name })), ...departments];
  return (
    <Notice tone="warn">
      <div className="flex flex-wrap items-center gap-2 text-ink">
        <p className="mr-auto">
          {t("publishing.notOwner.text", {
            names: format.list([...names, t("publishing.notOwner.administrators")], { type: "disjunction" }),
          })}
        </p>
        {children}
      </div>
    </Notice>
  );
}
