import type { Menu as BaseMenu } from "@base-ui/react/menu";
import { Check, type LucideIcon } from "lucide-react";
import {
  type ComponentProps,
  cloneElement,
  createContext,
  type ReactElement,
  type ReactNode,
  use,
  useState,
} from "react";
import type { Option } from "./controls";

/** Loads the menu library when a menu is first opened, since it would add an eighth to the inbox's code. */
export async function loadMenus(): Promise<typeof BaseMenu> {
  return (await import("@base-ui/react/menu")).Menu;
}

/** The loaded menu library. `MenuPopup` provides it, and items are rendered only inside one. */
const Parts = createContext({} as typeof BaseMenu);

interface MenuProps {
  trigger: ReactElement<ComponentProps<"button">>;
  children: ReactNode;
}

export function Menu({ trigger, children }: MenuProps): ReactNode {
  const [Base, setBase] = useState<typeof BaseMenu>();
  if (!Base) return cloneElement(trigger, { "aria-haspopup": "menu", onClick: () => loadMenus().then(setBase) });
  return (
    <Base.Root defaultOpen>
      <Base.Trigger render={trigger} />
      <MenuPopup parts={Base} position={{ sideOffset: 4, align: "start" }}>
        {children}
      </MenuPopup>
    </Base.Root>
  );
}

interface PopupProps extends BaseMenu.Popup.Props {
  parts: typeof BaseMenu;
  position: BaseMenu.Positioner.Props;
}

/** The open part of a menu, for a root that is not opened by a trigger of its own. */
export function MenuPopup({ parts: Base, position, ...popup }: PopupProps): ReactNode {
  return (
    <Parts value={Base}>
      <Base.Portal>
        <Base.Positioner {...position}>
          <Base.Popup className="popup min-w-52" {...popup} />
        </Base.Positioner>
      </Base.Portal>
    </Parts>
  );
}

interface ItemProps {
  icon: LucideIcon;
  onClick: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, onClick, children }: ItemProps): ReactNode {
  const Base = use(Parts);
  return (
    <Base.Item className="popup-item" onClick={onClick}>
      <Icon className="text-muted" />
      {children}
    </Base.Item>
  );
}

/** Downloads a file. */
export function MenuLink({ icon: Icon, href, children }: Omit<ItemProps, "onClick"> & { href: string }): ReactNode {
  const Base = use(Parts);
  return (
    <Base.LinkItem download closeOnClick className="popup-item" href={href}>
      <Icon className="text-muted" />
      {children}
    </Base.LinkItem>
  );
}

export function MenuGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const Base = use(Parts);
  return (
    <Base.Group className="not-last:mb-1 not-last:border-b not-last:pb-1">
      <Base.GroupLabel className="px-2 py-1 text-xs text-muted">{label}</Base.GroupLabel>
      {children}
    </Base.Group>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: Option<Value>[];
  onChange: (value: Value) => void;
}

export function MenuChoice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  const Base = use(Parts);
  return (
    <MenuGroup label={label}>
      <Base.RadioGroup value={value} onValueChange={onChange}>
        {options.map((option) => (
          <Base.RadioItem key={option.value} value={option.value} closeOnClick className="popup-item justify-between">
            {option.label}
            <Base.RadioItemIndicator render={<Check className="text-accent" />} />
          </Base.RadioItem>
        ))}
      </Base.RadioGroup>
    </MenuGroup>
  );
}
