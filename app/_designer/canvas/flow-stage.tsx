import { useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import type { Problem } from "@/server/core/definition/checks";
import { ownerOf } from "../draft/problems";
import type { StageProps } from "../draft/stage";
import { useActions } from "./actions";
import { AddMenu } from "./add-menu";
import { Canvas, usePlan } from "./canvas";
import type { Editing, Mark } from "./context";
import { Panel } from "./panel";
import { neighbourOf, type Selection } from "./selection";

interface Props extends Pick<StageProps, "flow" | "update" | "problems"> {
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

export function FlowStage({ flow, update, problems, selection, onSelect }: Props): ReactNode {
  const t = useTranslations("design");
  const plan = usePlan(flow);
  const actions = useActions(flow, update, onSelect);
  const [adding, setAdding] = useState<{ place: Selection; anchor: Element }>();
  const canvas = useRef<HTMLDivElement>(null);
  const panel = useRef<HTMLElement>(null);

  const editing: Editing = {
    selection,
    onSelect,
    onAdd: (place, anchor) => actions.spotAt(place).length > 0 && setAdding({ place, anchor }),
    onConnect: actions.connect,
  };

  function markOf(own: Problem[]): Mark {
    const tone = own.some(({ severity }) => severity === "error") ? "bad" : "warn";
    return { tone, text: t("problems.count", { count: own.length }) };
  }
  const byNode = new Map<Selection, Problem[]>();
  for (const problem of problems) byNode.set(ownerOf(problem), [...(byNode.get(ownerOf(problem)) ?? []), problem]);
  byNode.delete(undefined);

  function press(event: KeyboardEvent<HTMLElement>): void {
    const { key, currentTarget, target } = event;
    // Leave key presses on focusable children, such as the zoom buttons, to them.
    if (target !== currentTarget && (target as HTMLElement).tabIndex >= 0) return;
    const copied = actions.copied();
    const neighbour = neighbourOf(plan, selection, key);
    const remove = (): void => actions.remove(selection);
    const add = (): unknown =>
      editing.onAdd(selection ?? 0, currentTarget.querySelector("[aria-pressed=true]") ?? currentTarget);
    const withControl = {
      c: () => actions.copy(selection),
      x: () => actions.copy(selection) && remove(),
      v: () => copied && actions.add(selection, copied),
    };
    const alone = {
      [key]: neighbour === undefined ? undefined : () => onSelect(neighbour),
      "+": add,
      "=": add,
      Delete: remove,
      Backspace: remove,
      Enter: () => panel.current?.focus(),
      Escape: () => onSelect(undefined),
    };
    const keys: Partial<Record<string, () => unknown>> = event.ctrlKey || event.metaKey ? withControl : alone;
    if (!keys[key]) return;
    event.preventDefault();
    // Keep the focus on the canvas: a node that scrolls out of view is unmounted, and would lose it.
    currentTarget.focus();
    keys[key]();
  }

  return (
    <div className="flex min-w-0 flex-1 max-md:flex-col">
      <div className="min-h-0 min-w-0 flex-1">
        <Canvas
          frame={canvas}
          label={t("canvas.title")}
          onKeyDown={press}
          flow={flow}
          plan={plan}
          editing={editing}
          focus={selection}
          marks={new Map([...byNode].map(([id, own]) => [id, markOf(own)]))}
        />
      </div>
      <aside
        ref={panel}
        tabIndex={-1}
        aria-label={t("canvas.settings")}
        className="flex flex-col outline-none max-md:h-1/2 max-md:border-t md:w-96 md:border-l"
        onKeyDown={(event) => event.key === "Escape" && !event.defaultPrevented && canvas.current?.focus()}
      >
        <Panel
          key={JSON.stringify(selection)}
          flow={flow}
          update={update}
          problems={byNode.get(selection) ?? []}
          actions={actions}
          editing={editing}
        />
      </aside>
      {adding && (
        <AddMenu
          flow={flow}
          spot={actions.spotAt(adding.place)}
          anchor={adding.anchor}
          copied={actions.copied()}
          returnTo={canvas}
          onPick={(piece) => actions.add(adding.place, piece)}
          onClose={() => setAdding(undefined)}
        />
      )}
    </div>
  );
}
