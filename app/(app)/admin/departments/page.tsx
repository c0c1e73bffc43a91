"use client";

import { useQuery } from "@tanstack/react-query";
import { Network, Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { trpc } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Screen } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";
import { DepartmentDialog } from "./dialogs";
import { Tree } from "./tree";

export default function DepartmentsPage(): ReactNode {
  const t = useTranslations();
  const [adding, setAdding] = useState(false);
  const query = useQuery(trpc.directory.departments.queryOptions());
  return (
    <Screen
      title={t("shell.nav.departments")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
          {t("departments.add")}
        </Button>
      }
    >
      <Loaded query={query}>
        {(departments) =>
          departments.length === 0 ? (
            <Empty icon={Network} title={t("departments.empty")} hint={t("departments.emptyHint")} />
          ) : (
            <Tree departments={departments} />
          )
        }
      </Loaded>
      {adding && <DepartmentDialog department={{}} onClose={() => setAdding(false)} />}
    </Screen>
  );
}
