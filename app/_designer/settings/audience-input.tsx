import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMe } from "@/app/_api/me";
import { trpc } from "@/app/_api/trpc";
import { Labelled } from "@/app/_components/controls";
import { DepartmentPicker, PeoplePicker } from "@/app/_components/directory-pickers";
import type { Audience } from "@/server/core/definition/people-rule";
import { type Binding, orNone } from "./binding";
import { NamesSetting } from "./names";
import { useParts } from "./parts";

/** Owners need not be designers, who alone may list the roles. Anyone can type a role's name. */
export function AudienceInput(audience: Binding<Audience>): ReactNode {
  const part = useParts()(audience);
  const { access } = useMe();
  const mayList = access === "designer" || access === "administrator";
  const { data } = useQuery(trpc.directory.roles.queryOptions(undefined, { enabled: mayList }));
  const [users, departments] = [part("users"), part("departments")];
  return (
    <div className="grid gap-3 sm:grid-cols-3 [&_label]:font-normal">
      <Labelled label={users.label}>
        <PeoplePicker {...orNone(users)} />
      </Labelled>
      <NamesSetting {...part("roles")} known={data?.roles ?? []} />
      <Labelled label={departments.label}>
        <DepartmentPicker {...orNone(departments)} />
      </Labelled>
    </div>
  );
}
