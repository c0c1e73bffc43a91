"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { IntlProvider } from "next-intl";
import type { ReactNode } from "react";
import type { Messages } from "@/app/_messages";
import { queryClient } from "./_api/trpc";
import { ThemeContext } from "./_components/preference-items";
import { Toasts } from "./_components/toasts";
import type { Preferences } from "./_i18n/preferences";

interface Props {
  preferences: Preferences;
  messages: Messages;
  children: ReactNode;
}

export function Providers({ preferences, messages, children }: Props): ReactNode {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return (
    <IntlProvider locale={preferences.locale} messages={messages} timeZone={timeZone}>
      <ThemeContext value={preferences.theme}>
        <QueryClientProvider client={queryClient}>
          {children}
          <Toasts />
        </QueryClientProvider>
      </ThemeContext>
    </IntlProvider>
  );
}
