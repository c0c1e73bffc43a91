import { useQuery } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { addressOf, useAddress } from "@/app/_components/address";
import { Select } from "@/app/_components/controls";
import { Empty, Loaded } from "@/app/_components/states";
import type { Description } from "@/server/features/requests/views/catalogue";

interface Props {
  having: "hasTable" | "hasCalendar";
  empty: { icon: LucideIcon; title: string; hint: string };
  children: (flow: Description, flowSelect: ReactNode) => ReactNode;
}

/** Loads the flow that the address names, or else the first that has something to show. */
export function FlowChoice({ having, empty, children }: Props): ReactNode {
  const t = useTranslations("lists");
  const [address] = useAddress<"flow">();
  const flows = useQuery(trpc.view.flows.queryOptions());
  const offered = flows.data?.filter((each) => each[having]) ?? [];
  const name = address.flow ?? offered[0]?.name;
  const described = useQuery(trpc.view.describe.queryOptions({ flow: name ?? "" }, { enabled: name !== undefined }));
  if (name === undefined) return <Loaded query={flows}>{() => <Empty {...empty} />}</Loaded>;

  function select(flow: Description): ReactNode {
    const titles = new Map([...offered, flow].map(({ name, title }) => [name, title]));
    return (
      <Select
        aria-label={t("flow")}
        value={flow.name}
        options={[...titles].map(([value, label]) => ({ value, label }))}
        onChange={(flow) => history.pushState(null, "", addressOf(location.pathname, { flow }))}
      />
    );
  }
  return <Loaded query={described}>{(flow) => children(flow, select(flow))}</Loaded>;
}
