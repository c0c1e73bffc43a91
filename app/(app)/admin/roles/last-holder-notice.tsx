import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Notice } from "@/app/_components/notice";
import { sameName } from "@/server/core/engine/directory";

interface Props {
  kind: "roles" | "posts";
  name: string;
  /** How many active people are about to lose the role or post. */
  losing: number;
}

/** Warns if an edit would leave a role or post with no active holder. */
export function LastHolderNotice({ kind, name, losing }: Props): ReactNode {
  const t = useTranslations("roles");
  const { data } = useQuery(trpc.directory.headcounts.queryOptions({ kind }, { enabled: losing > 0 }));
  const held = data?.find((group) => sameName(group.name, name));
  return losing > 0 && held && held.people <= losing && <Notice tone="warn">{t("lastHolder", { name })}</Notice>;
}
