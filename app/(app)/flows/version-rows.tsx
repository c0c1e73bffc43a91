import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent } from "@/app/_api/intent";
import { useNames } from "@/app/_api/names";
import { api, type Outputs } from "@/app/_api/trpc";
import { Badge } from "@/app/_components/badge";
import { Button } from "@/app/_components/button";
import { Link } from "@/app/_components/link";
import { exactly } from "@/app/_components/moment";
import { ErrorNotice } from "@/app/_components/notice";
import { Row, Rows } from "@/app/_components/rows";
import { EditButton } from "../design/edit-button";

type Version = Outputs["processDefine"]["page"]["items"][number];

/** Lists versions, each flow's newest first. New requests use the newest, so only that one can be disabled. */
export function VersionRows({ versions, isEditable }: { versions: Version[]; isEditable?: boolean }): ReactNode {
  const t = useTranslations("flows");
  const format = useFormatter();
  const nameOf = useNames([...new Set(versions.map(({ publishedBy }) => publishedBy))]);
  const toggle = useIntent(async ({ name, enabled }: { name: string; enabled: boolean }, key) => {
    // A colleague may have published since this list was loaded, and only the newest version's switch counts.
    const { id } = await api.processDefine.getLastByName.query({ name });
    return api.processDefine.upAndDown.mutate({ id, enabled, ...key });
  });
  return (
    <>
      <ErrorNotice error={toggle.error} />
      <Rows>
        {versions.map(
          ({ id, name, version, title, enabled, retired, note, publishedBy, publishedAt, mayChange }, index) => {
            const newest = versions[index - 1]?.name !== name;
            return (
              <Row
                key={id}
                title={
                  <Link href={`/flows/version/${id}`} className="hover:underline">
                    {title}
                  </Link>
                }
                badges={
                  <>
                    <Badge>{t("version", { version })}</Badge>
                    {retired ? (
                      <Badge>{t("retired")}</Badge>
                    ) : (
                      newest && !enabled && <Badge tone="warn">{t("disabled")}</Badge>
                    )}
                  </>
                }
                facts={[name, nameOf(publishedBy), format.dateTime(new Date(publishedAt), exactly), note]}
              >
                {newest && isEditable && <EditButton look="quiet" version={{ id, name, version }} />}
                {newest && mayChange && !retired && (
                  <Button look="quiet" onClick={() => toggle.mutate({ name, enabled: !enabled })}>
                    {t(enabled ? "disable" : "enable")}
                  </Button>
                )}
              </Row>
            );
          },
        )}
      </Rows>
    </>
  );
}
