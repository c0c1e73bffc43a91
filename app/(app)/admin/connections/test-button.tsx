import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api, type Outputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Dialog } from "@/app/_components/dialog";
import { ErrorNotice, Notice } from "@/app/_components/notice";

/** The usual codes in a failed test's `detail`, by the advice that they get. */
const causes = {
  unknownHost: /^(ENOTFOUND|EAI_)/,
  closedPort: /^ECONNREFUSED/,
  silentHost: /ETIMEDOUT|CONNECT_TIMEOUT|UNREACH/,
  expired: /^CERT_(HAS_EXPIRED|NOT_YET_VALID)/,
  otherHost: /ALTNAME|HOSTNAME_MISMATCH/,
  untrusted: /SELF_SIGNED|^UNABLE_TO_/,
  notTls: /WRONG_VERSION_NUMBER|PACKET_LENGTH/,
  wrongClient: /invalid_client|unauthorized_client/,
  wrongScope: /invalid_scope/,
  proxyPassword: /^HTTP 407/,
  virtualHost: /^530 /,
  exchange: /^404 \(/,
};

export function TestButton({ name }: { name: string }): ReactNode {
  const t = useTranslations("connections.test");
  const test = useMutation({ mutationFn: () => api.connection.test.query({ name }) });
  return (
    <>
      <Button aria-label={t("title", { name })} onClick={() => test.mutate()}>
        {t("button")}
      </Button>
      {!test.isIdle && (
        <Dialog title={t("title", { name })} description={t("description")} onClose={test.reset}>
          <div role="status" className="space-y-4">
            {test.isPending && <Notice tone="busy">{t("running")}</Notice>}
            {test.data && <Result {...test.data} />}
            <ErrorNotice error={test.error} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function Result({ problem, status, detail, durationMs }: Outputs["connection"]["test"]): ReactNode {
  const t = useTranslations();
  if (!problem) {
    return (
      <Notice tone="good">
        <p>{t("connections.test.passed", { durationMs })}</p>
        {status !== undefined && status >= 300 && <p>{t("connections.test.nothingThere", { status })}</p>}
      </Notice>
    );
  }
  const cause = (Object.keys(causes) as (keyof typeof causes)[]).find((key) => causes[key].test(detail ?? ""));
  const code = detail ?? (status && `HTTP ${status}`);
  return (
    <Notice tone="bad">
      <p className="font-medium">{t(`trace.problems.${problem}`)}</p>
      {cause && <p>{t(`connections.test.causes.${cause}`)}</p>}
      {code && <p className="font-mono text-xs">{code}</p>}
    </Notice>
  );
}
