import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Failure, failureOf } from "@/app/_api/failure";
import { Button, LinkButton } from "@/app/_components/button";
import { Notice } from "@/app/_components/notice";
import { useErrorText } from "@/app/_i18n/error-text";
import type { SavedDraft } from "./saved-draft";

/** The refusal in `error`, if it says that another tab has changed or submitted the draft. */
export function conflictIn(error: unknown): Failure | undefined {
  const failure = error ? failureOf(error) : undefined;
  return ["REQUEST_DRAFT_CHANGED", "REQUEST_DRAFT_SUBMITTED"].includes(failure?.reason ?? "") ? failure : undefined;
}

export function conflictOf({ state }: SavedDraft): Failure | undefined {
  return state?.kind === "failed" ? conflictIn(state.error) : undefined;
}

export function DraftStatus({ draft: { state } }: { draft: SavedDraft }): ReactNode {
  const t = useTranslations("start");
  const errorText = useErrorText();
  return (
    <p role="status" className="ml-auto text-right text-xs text-muted">
      {state?.kind === "failed"
        ? t("notSaved", { reason: conflictIn(state.error) ? "" : errorText(state.error) })
        : state && t(state.kind === "saved" ? "saved" : "saving")}
    </p>
  );
}

interface ConflictProps {
  conflict: Failure;
  onReload: () => void;
  onOverwrite: (revision: number) => void;
}

function reveal(notice: HTMLElement | null): void {
  notice?.scrollIntoView({ block: "nearest" });
}

export function DraftConflict({ conflict, onReload, onOverwrite }: ConflictProps): ReactNode {
  const t = useTranslations("start");
  const errorText = useErrorText();
  const { request, revision } = conflict.details as { request?: string; revision: number };
  return (
    <div ref={reveal}>
      <Notice tone="bad">
        <p>{errorText(conflict)}</p>
        <div className="mt-2 flex flex-wrap gap-2 text-ink">
          {request ? (
            <LinkButton href={`/mine?open=${request}`}>{t("openSubmitted")}</LinkButton>
          ) : (
            <>
              <Button onClick={onReload}>{t("loadOther")}</Button>
              <Button onClick={() => onOverwrite(revision)}>{t("keepThis")}</Button>
            </>
          )}
        </div>
      </Notice>
    </div>
  );
}
