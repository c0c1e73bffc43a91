import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { createContext, type ReactNode, startTransition, useEffect, useState } from "react";
import { loadMenus } from "@/app/_components/menu";
import { useShortcuts } from "@/app/_components/shortcuts";

// These are opened in a React transition, so the page stays as it is while their code loads.
const Palette = dynamic(async () => (await import("./palette")).Palette);
const ShortcutSheet = dynamic(async () => (await import("./shortcut-sheet")).ShortcutSheet);

/** Preloads the request pane, menus and palette. It runs at the first pointer or key event, so the list loads first. */
function fetchAhead(): void {
  void Promise.allSettled([import("@/app/_request/request-pane"), loadMenus(), import("./palette")]);
}

type Overlay = "palette" | "shortcuts";

export const ShowOverlay = createContext<(overlay: Overlay) => void>(() => {});

/** The keys that work on every page, and what they open. */
export function Commands({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const [overlay, setOverlay] = useState<Overlay>();
  const show = (overlay: Overlay): void => startTransition(() => setOverlay(overlay));
  const close = (): void => setOverlay(undefined);

  useEffect(() => {
    for (const sign of ["pointermove", "pointerdown", "keydown"]) addEventListener(sign, fetchAhead, { once: true });
  }, []);

  useShortcuts({
    "Control+K": () => show("palette"),
    "?": () => show("shortcuts"),
    N: () => router.push("/new"),
    T: () => router.push("/"),
    "/"() {
      const box = document.querySelector<HTMLElement>("main input[type=search]");
      if (box?.checkVisibility()) box.focus();
      else show("palette");
    },
  });

  return (
    <ShowOverlay value={show}>
      {children}
      {overlay === "palette" && <Palette onClose={close} onHelp={() => show("shortcuts")} />}
      {overlay === "shortcuts" && <ShortcutSheet onClose={close} />}
    </ShowOverlay>
  );
}
