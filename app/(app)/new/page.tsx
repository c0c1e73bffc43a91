"use client";

import { useQuery } from "@tanstack/react-query";
import { Workflow } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "@/app/_api/me";
import { trpc } from "@/app/_api/trpc";
import { LinkButton } from "@/app/_components/button";
import { Screen, Section } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";

export default function CataloguePage(): ReactNode {
  const t = useTranslations();
  const designs = useMe().access !== "member";
  const query = useQuery(trpc.processDefine.startable.queryOptions());
  return (
    <Screen title={t("shell.nav.new")}>
      <Loaded query={query}>
        {(flows) =>
          flows.length === 0 ? (
            <Empty icon={Workflow} title={t("start.empty")} hint={t("start.emptyHint")}>
              {designs && <LinkButton href="/flows/import">{t("flows.import")}</LinkButton>}
            </Empty>
          ) : (
            [...new Set(flows.map(({ category }) => category))].map((category, _, all) => (
              <Section key={category} title={category ?? t(all.length > 1 ? "start.other" : "start.all")}>
                <ul className="grid gap-3 sm:grid-cols-2 xl:grid-cols-3">
                  {flows
                    .filter((flow) => flow.category === category)
                    .map(({ name, title, description }) => (
                      <li key={name} className="min-w-0">
                        <Link
                          href={`/new/${encodeURIComponent(name)}`}
                          className="block h-full rounded-lg border p-3.5 hover:border-edge hover:bg-tint"
                        >
                          <p className="font-medium">{title}</p>
                          <p className="mt-0.5 line-clamp-2 text-muted">{description}</p>
                        </Link>
                      </li>
                    ))}
                </ul>
              </Section>
            ))
          )
        }
      </Loaded>
    </Screen>
  );
}
