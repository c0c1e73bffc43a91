import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Outputs } from "@/app/_api/trpc";

type Work = Outputs["directory"]["workOf"];

/** Lists what depends on the people being deactivated: requests, direct reports, departments, roles and flows. */
export function LeftBehind({ work }: { work: Omit<Work, "flows"> & Partial<Work> }): ReactNode {
  const t = useTranslations("people.work");
  const format = useFormatter();
  const { requests, reports, departments, soleRoles, flows = [] } = work;
  return (
    <ul className="list-disc space-y-0.5 rounded-md bg-tint py-2 pr-3 pl-7">
      <li>{t("requests", { count: requests })}</li>
      {reports > 0 && <li>{t("reports", { count: reports })}</li>}
      {departments.length > 0 && <li>{t("departments", { names: format.list(departments) })}</li>}
      {soleRoles.length > 0 && <li>{t("soleRoles", { names: format.list(soleRoles) })}</li>}
      {flows.length > 0 && <li>{t("flows", { names: format.list(flows.map(({ title }) => title)) })}</li>}
    </ul>
  );
}
