import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Dialog } from "@/app/_components/dialog";
import { Keys } from "@/app/_components/shortcuts";

const sheet = [
  ["anywhere", { palette: "Control+K", search: "/", start: "N", todo: "T", help: "?" }],
  ["lists", { next: "J", previous: "K", select: "X", approveMany: "Shift+A", rejectMany: "Shift+R" }],
  ["request", { approve: "A", reject: "R", comment: "C" }],
  ["dialogs", { confirm: "Control+Enter", close: "Esc" }],
] as const;

type Name = (typeof sheet)[number][1] extends infer Group ? (Group extends object ? keyof Group : never) : never;

export function ShortcutSheet({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations("shortcuts");
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <div className="grid gap-x-8 gap-y-5 sm:grid-cols-2">
        {sheet.map(([group, keys]) => (
          <section key={group}>
            <h3 className="mb-1 text-xs text-muted">{t(`groups.${group}`)}</h3>
            <dl>
              {Object.entries(keys).map(([name, shortcut]) => (
                <div key={name} className="flex items-center justify-between gap-3 py-1">
                  <dt>{t(`names.${name as Name}`)}</dt>
                  <dd>
                    <Keys shortcut={shortcut} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
