import { Menu } from "@base-ui/react/menu";
import { ClipboardPaste } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode, RefObject } from "react";
import { icons } from "@/app/_components/diagram/shapes";
import { MenuGroup, MenuItem, MenuPopup } from "@/app/_components/menu";
import type { Flow } from "@/server/core/definition/flow";
import { mayEndAt, type Spot } from "../editing/insert";
import { newPiece, type Piece, type PieceType } from "../editing/pieces";
import { designerKinds, menuGroups } from "../kinds";
import { useTitles } from "./words";

interface Props {
  flow: Flow;
  spot: Spot;
  anchor: Element;
  copied?: Piece;
  /** Where the keyboard goes once the menu has closed. */
  returnTo: RefObject<HTMLElement | null>;
  onPick: (piece: Piece) => void;
  onClose: () => void;
}

/** One menu serves every "+", since a large flow has hundreds. */
export function AddMenu({ flow, spot, anchor, copied, returnTo, onPick, onClose }: Props): ReactNode {
  const t = useTranslations();
  const titleOf = useTitles();
  // Offer a lone join only where several edges lead to one node. A new fork comes with its own join.
  const isMerge = flow.edges.filter(({ to }) => to === spot[0]?.to).length > 1;
  const fits = (type: PieceType): boolean => (type === "end" ? mayEndAt(flow, spot) : type !== "join" || isMerge);
  const types = (Object.keys(designerKinds) as PieceType[]).filter(fits);
  return (
    <Menu.Root open onOpenChange={onClose}>
      <MenuPopup
        parts={Menu}
        position={{ anchor, side: "right", sideOffset: 8 }}
        aria-label={t("design.canvas.add")}
        finalFocus={returnTo}
      >
        {copied && (
          <MenuItem icon={ClipboardPaste} onClick={() => onPick(copied)}>
            {t("design.canvas.paste", { title: titleOf(copied.nodes[0]) })}
          </MenuItem>
        )}
        {menuGroups.map((group) => (
          <MenuGroup key={group} label={t(`design.canvas.groups.${group}`)}>
            {types
              .filter((type) => designerKinds[type].group === group)
              .map((type) => (
                <MenuItem key={type} icon={icons[type]} onClick={() => onPick(newPiece(type))}>
                  {t(`diagram.kinds.${type}`)}
                </MenuItem>
              ))}
          </MenuGroup>
        ))}
      </MenuPopup>
    </Menu.Root>
  );
}
