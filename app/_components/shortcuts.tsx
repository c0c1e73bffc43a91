import { type ComponentProps, type ReactNode, useEffect, useEffectEvent } from "react";
import { Button } from "./button";

/** Handlers by key, spelt as in `aria-keyshortcuts`: `J`, `Shift+A`, `?`, `Control+K`. Control stands for ⌘ too. */
type Shortcuts = Record<string, (() => void) | undefined>;

const typing = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

function nameOf({ key = "", ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const isLetter = key.toLowerCase() !== key.toUpperCase();
  return `${ctrlKey || metaKey ? "Control+" : ""}${shiftKey && isLetter ? "Shift+" : ""}${key.toUpperCase()}`;
}

/** Binds keyboard shortcuts. All are off while a dialog or menu is open, and those without Control while typing. */
export function useShortcuts(shortcuts: Shortcuts): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const name = nameOf(event);
    const run = shortcuts[name];
    if (!run || event.altKey || event.isComposing || event.defaultPrevented) return;
    if (document.querySelector("[role=dialog][data-open], [role=menu][data-open]")) return;
    if (!name.startsWith("Control+") && (event.target as Element).closest(typing)) return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

type ButtonProps = ComponentProps<typeof Button> & { shortcut?: string; onClick: () => void };

export function ShortcutButton({ shortcut, ...button }: ButtonProps): ReactNode {
  useShortcuts(shortcut ? { [shortcut]: button.onClick } : {});
  return <Button aria-keyshortcuts={shortcut} title={shortcut} {...button} />;
}

export function Keys({ shortcut }: { shortcut: string }): ReactNode {
  const control = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";
  return (
    <span className="flex shrink-0 gap-1">
      {shortcut.split("+").map((key) => (
        <kbd key={key} className="min-w-5 rounded border bg-surface px-1 text-center font-sans text-xs/5 text-muted">
          {key === "Control" ? control : key}
        </kbd>
      ))}
    </span>
  );
}
