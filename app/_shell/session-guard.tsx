import { useQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { isSignedOut } from "@/app/_api/failure";
import { trpc } from "@/app/_api/trpc";
import { LinkButton } from "@/app/_components/button";
import { Loaded, Loading } from "@/app/_components/states";

const Dialog = dynamic(async () => (await import("@/app/_components/dialog")).Dialog, { ssr: false });

function goToSignIn(): void {
  location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
}

/** Shows its children to someone who is signed in. A session that ends midway leaves them, and what was typed, in place. */
export function SessionGuard({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("entry");
  const me = useQuery(trpc.me.queryOptions());
  const signedOut = isSignedOut(me.error);
  const stranger = signedOut && !me.data;

  useEffect(() => {
    if (stranger) goToSignIn();
  }, [stranger]);

  if (stranger) return <Loading />;
  return (
    <>
      <Loaded query={me}>{() => children}</Loaded>
      {signedOut && (
        <Dialog title={t("sessionEnded")} description={t("sessionEndedHint")} onClose={goToSignIn}>
          <LinkButton href="/sign-in" target="_blank" look="primary">
            {t("signInNewTab")}
          </LinkButton>
        </Dialog>
      )}
    </>
  );
}
