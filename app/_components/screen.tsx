import type { ReactNode } from "react";

interface HeaderProps {
  title: string;
  actions?: ReactNode;
}

export function ScreenHeader({ title, actions }: HeaderProps): ReactNode {
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b px-4 print:hidden">
      <title>{`${title} · Assent`}</title>
      <h1 className="mr-auto truncate font-semibold">{title}</h1>
      {actions}
    </header>
  );
}

/** A page of one column, under a header that stays put. */
export function Screen({ children, ...header }: HeaderProps & { children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 flex-1 flex-col print:block">
      <ScreenHeader {...header} />
      <div className="relative flex-1 overflow-y-auto print:overflow-visible">
        <div className="mx-auto max-w-4xl space-y-6 p-4 sm:p-6">{children}</div>
      </div>
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="space-y-2">
      <h2 className="font-semibold">{title}</h2>
      {children}
    </section>
  );
}
