"use client";

import { useQuery } from "@tanstack/react-query";
import { SearchX, Workflow } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useMe } from "@/app/_api/me";
import { trpc } from "@/app/_api/trpc";
import { LinkButton } from "@/app/_components/button";
import { Input, Select } from "@/app/_components/controls";
import { Link } from "@/app/_components/link";
import { Screen, Section } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";
import type { FlowListing } from "@/server/features/flows/catalogue/versions";
import { DraftList } from "./draft-list";
import { startPath } from "./start-path";

const recently = { requests: 20, flows: 3 };

export default function CataloguePage(): ReactNode {
  const t = useTranslations();
  const designs = useMe().access !== "member";
  const query = useQuery(trpc.processDefine.startable.queryOptions());
  // Fetched alongside the flows, not after them, so that the cards do not shift under the pointer.
  const drafts = useQuery(trpc.requestDraft.list.queryOptions()).data ?? [];
  const mine = useQuery(trpc.processInstance.page.queryOptions({ limit: recently.requests })).data?.items ?? [];
  const used = [...new Set(mine.map(({ flow }) => flow.name))];

  return (
    <Screen title={t("shell.nav.new")}>
      <Loaded query={query}>
        {(flows) => {
          const recent = used.flatMap((name) => flows.find((flow) => flow.name === name) ?? []);
          return flows.length === 0 ? (
            <Empty icon={Workflow} title={t("start.empty")} hint={t("start.emptyHint")}>
              {designs && <LinkButton href="/flows/import">{t("flows.import")}</LinkButton>}
            </Empty>
          ) : (
            <Catalogue flows={flows}>
              <DraftList drafts={drafts} flows={flows} />
              {flows.length > recently.flows && (
                <FlowCards title={t("start.recent")} flows={recent.slice(0, recently.flows)} />
              )}
            </Catalogue>
          );
        }}
      </Loaded>
    </Screen>
  );
}

/** The searchable list of flows. `children` are shown above it, and hidden while a search or category is set. */
function Catalogue({ flows, children }: { flows: FlowListing[]; children: ReactNode }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const [text, setText] = useState("");
  const [chosen, choose] = useState("");
  const other = t(flows.some(({ category }) => category) ? "start.other" : "start.all");
  const categories = [...new Set([...flows.flatMap(({ category }) => category ?? []).sort(), other])];
  const words = text.toLowerCase().split(/\s+/);
  const found = flows.filter(({ name, title, description, category }) => {
    const about = [name, title, description, category].join(" ").toLowerCase();
    return words.every((word) => about.includes(word)) && (!chosen || chosen === (category ?? other));
  });
  const offered = categories.filter((each) => flows.some(({ category }) => (category ?? other) === each));

  return (
    <>
      <search className="flex gap-2">
        <Input
          type="search"
          aria-label={t("start.search")}
          placeholder={t("start.search")}
          value={text}
          onChange={setText}
          onKeyDown={({ key, nativeEvent }) => {
            const [only, second] = found;
            if (key === "Enter" && !nativeEvent.isComposing && only && !second) router.push(startPath(only.name));
          }}
        />
        {offered.length > 1 && (
          <Select
            aria-label={t("start.category")}
            className="w-40 shrink-0"
            value={chosen}
            options={[
              { value: "", label: t("start.anyCategory") },
              ...offered.map((value) => ({ value, label: value })),
            ]}
            onChange={choose}
          />
        )}
      </search>
      {!text && !chosen && children}
      {offered.map((each) => (
        <FlowCards key={each} title={each} flows={found.filter(({ category }) => (category ?? other) === each)} />
      ))}
      {found.length === 0 && <Empty icon={SearchX} title={t("common.noMatches")} />}
    </>
  );
}

function FlowCards({ title, flows }: { title: string; flows: FlowListing[] }): ReactNode {
  if (flows.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="grid gap-3 sm:grid-cols-2 xl:grid-cols-3">
        {flows.map(({ name, title, description }) => (
          <li key={name} className="min-w-0">
            <Link
              href={startPath(name)}
              className="block h-full rounded-lg border p-3.5 hover:border-edge hover:bg-tint"
            >
              <p className="font-medium">{title}</p>
              <p className="mt-0.5 line-clamp-2 text-muted">{description}</p>
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
