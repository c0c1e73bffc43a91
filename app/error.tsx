"use client";

import type { ReactNode } from "react";
import { Failed } from "./_components/states";

export default function ErrorPage({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return <Failed error={error} retry={reset} />;
}
