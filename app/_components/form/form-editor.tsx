import { type ReactNode, type Ref, useImperativeHandle, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useNames } from "@/app/_api/names";
import { useFormProblemText } from "@/app/_i18n/form-problem-text";
import type { StarterFacts } from "@/server/core/definition/expression";
import { ExpressionError } from "@/server/core/definition/expression";
import type { Field } from "@/server/core/definition/field";
import { keyOfPath } from "@/server/core/definition/field-path";
import { checkForm, defaultsOf, type FormProblem, isShown } from "@/server/core/definition/form";
import { planOf } from "@/server/core/definition/form-plan";
import type { StepRule } from "@/server/core/definition/form-rule";
import type { Json, Values } from "@/server/core/definition/primitives";
import { type Where, whereOf } from "@/server/core/definition/table-match";
import { type LookupField, shapeOfLookup } from "@/server/core/definition/table-shape";
import { Notice } from "../notice";
import { FieldEditor } from "./field-editor";
import { judgeRules, useFormProblems } from "./form-problems";
import { type KnownRows, LookupContext, useFormRows } from "./form-rows";
import { TableView } from "./form-view";
import { StarterContext } from "./request-input";
import { TableEditor } from "./table-editor";
import { peopleIn, rowsOf, useValueText } from "./value-text";

export interface FormHandle {
  /** Whether the form may be sent. If not, its problems are shown and the first gets the focus. */
  check(): boolean;
}

export interface FormEditorProps {
  fields: Field[];
  editable: string[];
  rules?: StepRule[];
  /** The problems that the server found when the form was last sent. */
  refused?: FormProblem[];
  starter: StarterFacts;
  typed: Values;
  /** The form of the request that is being edited, and the rows that its formulas have read. */
  stored?: Values;
  keptRows?: KnownRows;
  /** Gets the changed field, and those that it fills. */
  onChange: (changes: Values) => void;
  ref: Ref<FormHandle>;
}

const wide: Field["type"][] = ["text", "longText", "multiChoice", "attachments", "table", "section"];

/** Runs the server's own form check on each keystroke, so both agree on what shows, what adds up and what is wrong. */
export function FormEditor({
  fields,
  editable,
  rules = [],
  refused = [],
  starter,
  typed,
  stored,
  keptRows = {},
  onChange,
  ref,
}: FormEditorProps): ReactNode {
  const problemText = useFormProblemText();
  const frame = useRef<HTMLDivElement>(null);
  const [tried, setTried] = useState(false);
  const mayEdit = (key: string): boolean => editable.includes(key);
  const isSent = (key: string): boolean => mayEdit(key) && typed[key] !== undefined;
  const { result, tables, isLoading, remember } = useFormRows(keptRows, (tables) => {
    const context = { starter, fresh: false, mayEdit, isSent, stored, tables };
    const { values, problems } = checkForm({ fields, otherValues: "keep" }, typed, context);
    return {
      values,
      problems,
      verdicts: judgeRules(fields, rules, { form: values, starter, tables }, problems, stored),
    };
  });
  const { values } = result;
  const scope = { form: values, starter, tables };
  // Until its rows have come, the form cannot be judged here. If it is sent meanwhile, the server judges it.
  const { blocking, early, noteEdit } = useFormProblems(
    isLoading ? [] : result.problems,
    isLoading ? [] : result.verdicts,
    refused,
  );
  const shown = tried ? [...blocking, ...early] : early;
  const textOf = useValueText(useNames(peopleIn(fields, values)));

  useImperativeHandle(ref, () => ({
    check() {
      flushSync(() => setTried(true));
      const uploading = frame.current?.querySelector<HTMLElement>("[data-uploading]");
      (uploading ?? frame.current?.querySelector<HTMLElement>("[aria-invalid]"))?.focus();
      return blocking.length === 0 && !uploading;
    },
  }));

  function problemAt(path: string): string | undefined {
    const texts = shown.filter((each) => each.path === path).map(problemText);
    return [...new Set(texts)].join(" ") || undefined;
  }

  function whereFor(field: LookupField, row?: Values): Where | undefined {
    const planned = [...planOf(fields).values()].flatMap((each) => [each, ...(each.columns?.values() ?? [])]);
    const match = planned.find((each) => each.field === field)?.match ?? [];
    try {
      return whereOf(match, shapeOfLookup(field), { ...scope, row, steps: {} });
    } catch (error) {
      if (error instanceof ExpressionError) return undefined;
      throw error;
    }
  }

  function editorOf(field: Field): ReactNode {
    const { key } = field;
    function edit(value: Json, filled: Values = {}): void {
      const changes = {
        ...Object.fromEntries(Object.entries(filled).filter(([other]) => mayEdit(other))),
        [key]: value,
      };
      noteEdit(Object.keys(changes));
      onChange(changes);
    }
    const change = mayEdit(key) ? edit : undefined;
    const editing = { problemAt, textOf };
    if (field.type === "section") {
      return (
        <header className="border-b pt-2 pb-1.5">
          <h2 className="font-semibold">{field.label}</h2>
          <p className="text-xs text-muted">{field.help}</p>
        </header>
      );
    }
    if (field.type !== "table") {
      return (
        <FieldEditor field={field} path={key} typed={typed[key]} checked={values[key]} onChange={change} {...editing} />
      );
    }
    const checked = rowsOf(values[key]);
    if (!change) {
      const problem = shown.find(({ path }) => keyOfPath(path) === key);
      return (
        <>
          <TableView field={field} rows={checked} textOf={textOf} />
          {problem && <Notice tone="bad">{problemText(problem)}</Notice>}
        </>
      );
    }
    const shows = (column: string, row: Values): boolean => isShown(fields, key, { ...scope, row }, column);
    return (
      <TableEditor
        field={field}
        blank={defaultsOf(fields, key, starter)}
        typed={rowsOf(typed[key])}
        {...{ checked, shows }}
        onChange={change}
        {...editing}
      />
    );
  }

  return (
    <div ref={frame} className="@container space-y-4">
      <LookupContext value={{ whereOf: whereFor, remember }}>
        <StarterContext value={starter.username}>
          <div className="grid grid-cols-1 gap-4 @lg:grid-cols-2">
            {fields
              .filter(({ key }) => isShown(fields, key, scope))
              .map((field) => (
                <div
                  key={field.key}
                  data-field={field.key}
                  className={wide.includes(field.type) ? "col-span-full" : undefined}
                >
                  {editorOf(field)}
                </div>
              ))}
          </div>
        </StarterContext>
      </LookupContext>
      {problemAt("") && <Notice tone="bad">{problemAt("")}</Notice>}
    </div>
  );
}
