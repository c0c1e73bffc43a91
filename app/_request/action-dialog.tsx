import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent } from "@/app/_api/intent";
import { Labelled, Select, TextArea, Tick } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { useDraft } from "@/app/_components/draft";
import { ApproverPicks } from "@/app/_components/form/picks";
import { Notice } from "@/app/_components/notice";
import { toast } from "@/app/_components/toasts";
import type { Acted, Action, Answers } from "./action";

interface Props {
  action: Action;
  subject: string;
  /** The comment or reason. The parent holds it, so that closing the dialog to look at the form loses nothing. */
  words: { value: string; onChange: (words: string) => void };
  /** Whether the reader has edited the form, and this action saves that. */
  sendsEdits?: boolean;
  onDone: (request: Acted) => void;
  onClose: () => void;
}

const maxRadios = 5;

export function ActionDialog({ action, subject, words, sendsEdits, onDone, onClose }: Props): ReactNode {
  const t = useTranslations();
  const { name, verb, people, choice, picks = [] } = action;
  const [draft, bind] = useDraft<Omit<Answers, "words">>({
    users: [],
    choice: choice?.options[0]?.value ?? "",
    picks: {},
  });
  const intent = useIntent(action.send, (request) => {
    toast(verb ? t("actions.workDone", { verb }) : t(`actions.names.${name}.done`));
    onDone(request);
  });
  const listed = choice && choice.options.length > maxRadios;

  return (
    <FormDialog
      title={verb ?? t(`actions.names.${name}.label`)}
      description={t(verb ? "actions.workHint" : `actions.names.${name}.hint`)}
      submitLabel={verb ?? t(`actions.names.${name}.label`)}
      look={action.look === "danger" || name === "terminate" ? "danger" : "primary"}
      intent={intent}
      onSubmit={() => intent.mutate({ ...draft, words: words.value })}
      onClose={onClose}
    >
      <p className="border-l-2 border-accent pl-3 font-semibold">{subject}</p>
      {action.beforePivot && <Notice tone="warn">{t("actions.beforePivot")}</Notice>}
      {sendsEdits && name !== "resubmit" && <Notice>{t("request.sendsEdits")}</Notice>}
      {choice && (
        <Labelled group={!listed} label={t(`actions.choices.${choice.label}`)}>
          {listed ? (
            <Select options={choice.options} {...bind("choice")} />
          ) : (
            choice.options.map(({ value, label }) => (
              <Tick
                key={value}
                type="radio"
                name="choice"
                checked={draft.choice === value}
                onChange={() => bind("choice").onChange(value)}
              >
                {label}
              </Tick>
            ))
          )}
        </Labelled>
      )}
      {people && (
        <Labelled label={t(people.single ? "actions.person" : "actions.people")} required>
          <PeoplePicker required {...people} {...bind("users")} />
        </Labelled>
      )}
      <ApproverPicks offers={picks} {...bind("picks")} />
      <Labelled label={t(action.words === "reason" ? "common.reason" : "form.comment")} required={!!action.words}>
        <TextArea required={!!action.words} {...words} />
      </Labelled>
    </FormDialog>
  );
}
