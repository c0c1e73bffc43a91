import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { createContext, type ReactNode, useState } from "react";
import { useShortcuts } from "@/app/_components/shortcuts";

const Palette = dynamic(async () => (await import("./palette")).Palette, { ssr: false });
const ShortcutSheet = dynamic(async () => (await import("./shortcut-sheet")).ShortcutSheet, { ssr: false });

type Overlay = "palette" | "shortcuts";

export const ShowOverlay = createContext<(overlay: Overlay) => void>(() => {});

/** The keys that work on every page, and what they open. */
export function Commands({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const [overlay, show] = useState<Overlay>();
  const close = (): void => show(undefined);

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
