import { Ellipsis } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/app/_components/button";
import { Menu, MenuGroup, MenuItem } from "@/app/_components/menu";
import { useShortcuts } from "@/app/_components/shortcuts";
import type { Action, ActionGroup } from "./action";

interface Props {
  groups: ActionGroup[];
  onChoose: (action: Action, group: ActionGroup) => void;
  /** Extra items for the end of the menu. */
  children: ReactNode;
}

const keys: Partial<Record<Action["name"], string>> = { approve: "A", reject: "R", comment: "C" };

/** The first group that has buttons shows them. Everything else is in the menu. */
export function ActionBar({ groups, onChoose, children }: Props): ReactNode {
  const t = useTranslations();
  const leading = groups.find(({ actions }) => actions.some(({ look }) => look));
  const buttons = leading?.actions.filter(({ look }) => look) ?? [];
  const rest = groups
    .map((group) => ({ ...group, actions: group.actions.filter((action) => !buttons.includes(action)) }))
    .filter(({ actions }) => actions.length > 0);

  // A shortcut runs the first action of its name. The list is reversed because the last entry for a key wins.
  const offered = groups.flatMap((group) => group.actions.map((action) => ({ action, group }))).reverse();
  useShortcuts(
    Object.fromEntries(
      offered.flatMap(({ action, group }) => {
        const key = keys[action.name];
        return key ? [[key, () => onChoose(action, group)]] : [];
      }),
    ),
  );

  return (
    <footer className="shrink-0 border-t">
      <div className="mx-auto flex max-w-3xl flex-wrap items-center gap-2 px-4 py-3 sm:px-6">
        {leading &&
          buttons.map((action) => (
            <Button
              key={action.name}
              look={action.look}
              icon={action.icon}
              aria-keyshortcuts={keys[action.name]}
              title={keys[action.name]}
              className="max-sm:grow sm:min-w-28"
              onClick={() => onChoose(action, leading)}
            >
              {action.verb ?? t(`actions.names.${action.name}.label`)}
            </Button>
          ))}
        <Menu trigger={<Button icon={Ellipsis}>{t("common.more")}</Button>}>
          {[...rest.entries()].map(([index, group]) => (
            <MenuGroup key={index} label={group.label}>
              {group.actions.map((action) => (
                <MenuItem key={action.name} icon={action.icon} onClick={() => onChoose(action, group)}>
                  {action.verb ?? t(`actions.names.${action.name}.label`)}
                </MenuItem>
              ))}
            </MenuGroup>
          ))}
          {children}
        </Menu>
        {leading?.task && <p className="ml-auto text-xs text-muted max-sm:hidden">{leading.label}</p>}
      </div>
    </footer>
  );
}
