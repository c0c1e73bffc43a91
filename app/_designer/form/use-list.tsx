import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTitles } from "../canvas/words";
import type { StageProps } from "../draft/stage";
import { fieldAt } from "./field-path";
import type { FieldUse } from "./field-uses";

interface Props extends Pick<StageProps, "flow" | "showNode" | "showField"> {
  uses: FieldUse[];
}

/** Lists the places that use a field, each once and with a link to it. */
export function UseList({ uses, flow, showNode, showField }: Props): ReactNode {
  const t = useTranslations("formDesigner.uses");
  const titleOf = useTitles();
  const distinct = new Map(uses.map((use) => [JSON.stringify(use), use]));

  function link({ node: id, field: path }: FieldUse): ReactNode {
    const node = flow.nodes.find((each) => each.id === id);
    const field = path === undefined ? undefined : fieldAt(flow, path);
    if (!node && !field) return t("wholeFlow");
    return (
      <button
        type="button"
        className="truncate text-accent hover:underline"
        onClick={() => (node ? showNode(node.id) : showField(path))}
      >
        {node ? titleOf(node) : field?.label}
      </button>
    );
  }

  return (
    <ul className="divide-y rounded-md border">
      {[...distinct].map(([id, use]) => (
        <li key={id} className="flex justify-between gap-3 px-2.5 py-1.5">
          {link(use)}
          <span className="shrink-0 text-muted">{t(use.kind)}</span>
        </li>
      ))}
    </ul>
  );
}
