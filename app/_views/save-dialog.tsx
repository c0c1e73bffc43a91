import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { api, type Inputs } from "@/app/_api/trpc";
import { Input, Labelled, Tick } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { AudienceInput } from "@/app/_designer/settings/audience-input";
import type { ViewSettings } from "@/server/core/definition/view";
import type { NamedView } from "@/server/features/requests/views/saved";

interface Props {
  flow: string;
  view: ViewSettings;
  /** The saved view that this one replaces. */
  replaces?: NamedView;
  onSaved: (saved: NamedView) => void;
  onClose: () => void;
}

export function SaveDialog({ flow, view, replaces, onSaved, onClose }: Props): ReactNode {
  const t = useTranslations("views");
  const [title, setTitle] = useState(replaces?.title ?? "");
  const [audience, setAudience] = useState(replaces?.sharedWith ?? {});
  const [chart, setChart] = useState(replaces?.chart ?? false);
  const isGrouped = (view.groupBy?.length ?? 0) > 0;
  const intent = useEdit<Inputs["view"]["save"], NamedView>(
    replaces && {
      title: replaces.title,
      view: replaces.view,
      chart: replaces.chart,
      sharedWith: replaces.sharedWith ?? null,
    },
    (input, key) => api.view.save.mutate({ ...input, ...key }),
    onSaved,
  );
  const sharedWith = Object.keys(audience).length > 0 ? audience : null;

  return (
    <FormDialog
      title={t(replaces ? "save" : "saveAs")}
      intent={intent}
      onSubmit={() => intent.mutate({ id: replaces?.id, flow, title, view, chart: chart && isGrouped, sharedWith })}
      onClose={onClose}
    >
      <Labelled label={t("name")} required>
        <Input required autoFocus maxLength={200} value={title} onChange={setTitle} />
      </Labelled>
      <Labelled group label={t("shareWith")} help={t("shareHint")}>
        <AudienceInput value={audience} onChange={setAudience} />
      </Labelled>
      <div>
        <Tick checked={chart && isGrouped} disabled={!isGrouped} onChange={setChart}>
          {t("chart")}
        </Tick>
        {!isGrouped && <p className="pl-6 text-xs text-muted">{t("chartNeedsGroup")}</p>}
      </div>
    </FormDialog>
  );
}
