import { Autocomplete } from "@base-ui/react/autocomplete";
import { Dialog } from "@base-ui/react/dialog";
import { Search, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/app/_components/button";
import { type Command, type CommandGroup, useCommands } from "./palette-commands";

export function Palette({ onClose, onHelp }: { onClose: () => void; onHelp: () => void }): ReactNode {
  const t = useTranslations();
  const [text, setText] = useState("");
  const { groups, searching } = useCommands(text, onHelp);

  function itemOf(command: Command): ReactNode {
    const { id, icon: Icon, label, hint, run } = command;
    function choose(): void {
      onClose();
      run();
    }
    return (
      <Autocomplete.Item key={id} value={command} className="popup-item scroll-my-8" onClick={choose}>
        <Icon className="text-muted" />
        <span className="flex-1 truncate">{label}</span>
        <span className="truncate text-xs text-muted">{hint}</span>
      </Autocomplete.Item>
    );
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 bg-scrim" />
        <Dialog.Popup
          aria-label={t("palette.title")}
          className="fixed inset-x-2 top-2 mx-auto max-w-xl overflow-hidden rounded-xl border bg-raised shadow-float sm:top-[12dvh]"
        >
          <Autocomplete.Root
            open
            inline
            keepHighlight
            autoHighlight="always"
            mode="none"
            items={groups}
            value={text}
            onValueChange={setText}
            itemToStringValue={({ label }: Command) => label}
          >
            <div className="flex items-center gap-2 border-b pr-2 pl-3">
              <Search className="text-muted" />
              <Autocomplete.Input
                aria-label={t("palette.title")}
                placeholder={t("palette.hint")}
                maxLength={200}
                className="h-12 min-w-0 flex-1 text-base outline-none"
              />
              <Dialog.Close render={<IconButton icon={X} label={t("common.close")} />} />
            </div>
            <Autocomplete.Empty className="text-center text-muted not-empty:py-8">
              {t(searching ? "common.loading" : "common.noMatches")}
            </Autocomplete.Empty>
            <Autocomplete.List aria-label={t("palette.title")} className="max-h-[55dvh] overflow-y-auto not-empty:p-1">
              {({ title, items }: CommandGroup) => (
                <Autocomplete.Group key={title} items={items}>
                  <Autocomplete.GroupLabel className="px-2 pt-2 pb-1 text-xs text-muted">
                    {title}
                  </Autocomplete.GroupLabel>
                  <Autocomplete.Collection>{itemOf}</Autocomplete.Collection>
                </Autocomplete.Group>
              )}
            </Autocomplete.List>
          </Autocomplete.Root>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
