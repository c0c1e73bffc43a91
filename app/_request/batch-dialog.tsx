import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import type { Outputs } from "@/app/_api/trpc";
import { Badge, type Tone } from "@/app/_components/badge";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { Row, Rows } from "@/app/_components/rows";
import { useErrorText } from "@/app/_i18n/error-text";

type Results = Outputs["processTask"]["executeMany"] | Outputs["incident"]["retry"];
type Outcome = Extract<Results[number], { outcome: string }>["outcome"];

const tones: Record<Outcome, Tone> = { resolved: "good", retrying: "busy", stuck: "warn" };

/** One thing to do to several items, fixed when the dialog opens. */
export interface Batch<How, Item = unknown> {
  how: How;
  items: (Item & { id: string; label: string })[];
}

interface Props extends ComponentProps<typeof FormDialog> {
  items: Batch<unknown>["items"];
  intent: { data?: Results; isPending: boolean; error: unknown };
}

/** Asks once for all the items, then gives a result for each. If none went through, the form stays for another try. */
export function BatchDialog({ items, children, ...dialog }: Props): ReactNode {
  const t = useTranslations();
  const textOf = useErrorText();
  const results = dialog.intent.data;
  const done = results?.filter(({ ok }) => ok).length ?? 0;
  function factOf(result: Results[number]): string | undefined {
    if (!result.ok) return textOf(result);
    const stuck = "outcome" in result && result.outcome === "stuck" ? result.request.incidents.at(-1) : undefined;
    return stuck && t(`incidents.reasons.${stuck.reason}`);
  }
  const list = (
    <div className="max-h-72 overflow-y-auto">
      <Rows>
        {items.map(({ id, label }, index) => {
          const result = results?.[index];
          return (
            <Row key={id} title={label} facts={[result && factOf(result)]}>
              {result && <ResultBadge result={result} />}
            </Row>
          );
        })}
      </Rows>
    </div>
  );
  if (done > 0) {
    const outcomes = results?.flatMap((result) => ("outcome" in result ? result.outcome : [])) ?? [];
    const count = (outcome: Outcome): number => outcomes.filter((each) => each === outcome).length;
    const counts = { resolved: count("resolved"), retrying: count("retrying"), stuck: count("stuck") };
    const title = t(outcomes.length > 0 ? "incidents.summary" : "inbox.results", {
      ...counts,
      done,
      count: items.length,
    });
    return (
      <Dialog title={title} onClose={dialog.onClose}>
        {list}
      </Dialog>
    );
  }
  return (
    <FormDialog {...dialog}>
      {list}
      {children}
    </FormDialog>
  );
}

/** A repair can go through and still leave its request stuck, so it has an outcome of its own. */
function ResultBadge({ result }: { result: Results[number] }): ReactNode {
  const t = useTranslations();
  if ("outcome" in result)
    return <Badge tone={tones[result.outcome]}>{t(`incidents.outcomes.${result.outcome}`)}</Badge>;
  return <Badge tone={result.ok ? "good" : "bad"}>{t(result.ok ? "inbox.itemDone" : "inbox.itemRefused")}</Badge>;
}
