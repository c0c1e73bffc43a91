import {
  Cable,
  CalendarDays,
  ChartColumn,
  CheckCheck,
  FileText,
  IdCard,
  Inbox,
  Layers,
  type LucideIcon,
  Network,
  PencilRuler,
  Plus,
  ScrollText,
  Send,
  TriangleAlert,
  Unlink,
  UserRoundCog,
  UsersRound,
  Workflow,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCounts } from "@/app/_api/live";
import { useMe } from "@/app/_api/me";
import { Brand } from "@/app/_components/brand";
import { LinkButton } from "@/app/_components/button";
import type { Messages } from "@/messages";
import { AccountMenu } from "./account-menu";

export function Sidebar({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const t = useTranslations("shell");
  const path = usePathname();
  const { access } = useMe();
  const { todo, unread, incidents } = useCounts();

  function link(name: keyof Messages["shell"]["nav"], href: string, Icon: LucideIcon, count = 0): ReactNode {
    return (
      <Link
        href={href}
        onClick={onNavigate}
        aria-current={path === href || path.startsWith(`${href}/`) ? "page" : undefined}
        className="flex h-10 items-center gap-2.5 rounded-md px-2.5 text-muted hover:bg-tint aria-[current]:bg-tint aria-[current]:font-medium aria-[current]:text-ink md:h-8"
      >
        <Icon />
        <span className="flex-1 truncate">{t(`nav.${name}`)}</span>
        {count > 0 && <span className="text-xs font-semibold text-ink tabular-nums">{count}</span>}
      </Link>
    );
  }

  return (
    <div className="flex h-full flex-col gap-2 p-2">
      <div className="flex h-12 shrink-0 items-center px-2">
        <Brand />
      </div>
      <LinkButton href="/new" onClick={onNavigate} className="mx-0.5">
        <Plus className="text-accent" />
        {t("nav.new")}
      </LinkButton>
      <nav aria-label={t("menu")} className="flex-1 space-y-px overflow-y-auto p-0.5">
        {link("todo", "/", Inbox, todo)}
        {(incidents > 0 || access !== "member") && link("incidents", "/incidents", TriangleAlert, incidents)}
        {link("done", "/done", CheckCheck)}
        {link("mine", "/mine", FileText)}
        {link("copied", "/copied", Send, unread)}
        {link("standIns", "/stand-ins", UserRoundCog)}
        {access !== "member" && (
          <>
            <h2 className="px-2.5 pt-5 pb-1 text-xs text-muted">{t("manage")}</h2>
            {link("dashboard", "/dashboard", ChartColumn)}
            {link("flows", "/flows", Workflow)}
            {link("drafts", "/design", PencilRuler)}
            {link("requests", "/admin/requests", Layers)}
          </>
        )}
        {access === "administrator" && (
          <>
            {link("unheld", "/admin/unheld", Unlink)}
            {link("people", "/admin/people", UsersRound)}
            {link("departments", "/admin/departments", Network)}
            {link("roles", "/admin/roles", IdCard)}
            {link("calendar", "/admin/calendar", CalendarDays)}
            {link("connections", "/admin/connections", Cable)}
            {link("audit", "/admin/audit", ScrollText)}
          </>
        )}
      </nav>
      <AccountMenu />
    </div>
  );
}
