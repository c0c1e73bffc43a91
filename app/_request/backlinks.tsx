import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { RequestLink } from "@/app/_components/form/linked-request";
import type { Detail } from "./detail";

/** The requests that name this one, such as the claims for a trip. */
export function Backlinks({ detail: { links } }: { detail: Detail }): ReactNode {
  const t = useTranslations("form");
  if (links.from.length === 0) return null;
  return (
    <section aria-label={t("linkedFrom")} className="space-y-2 rounded-lg border p-4">
      <h3 className="font-semibold">{t("linkedFrom")}</h3>
      <ul className="space-y-1">
        {links.from.map((row) => (
          <li key={row.id}>
            <RequestLink row={row} />
          </li>
        ))}
      </ul>
    </section>
  );
}
