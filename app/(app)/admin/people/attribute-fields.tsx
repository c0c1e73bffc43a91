import { useTranslations } from "next-intl";
import { type ReactNode, type Ref, useMemo } from "react";
import { useAttributes } from "@/app/_api/attributes";
import { FormEditor, type FormHandle } from "@/app/_components/form/form-editor";
import type { StarterFacts } from "@/server/core/definition/expression";
import type { Values } from "@/server/core/definition/primitives";

interface Props {
  typed: Values;
  onChange: (changes: Values) => void;
  ref: Ref<FormHandle>;
}

/** Attributes have no expressions, so nothing reads this. */
const nobody: StarterFacts = {
  username: "",
  name: "",
  department: null,
  departments: [],
  manager: null,
  roles: [],
  posts: [],
};

/** A person's attributes, edited and checked like a form. */
export function AttributeFields(props: Props): ReactNode {
  const t = useTranslations();
  const attributes = useAttributes();
  const fields = useMemo(
    () =>
      (attributes ?? []).map((each) =>
        each.private
          ? { ...each, help: [each.help, t("people.attributes.privateValue")].filter(Boolean).join(" ") }
          : each,
      ),
    [attributes, t],
  );
  if (fields.length === 0) return null;
  return (
    <section className="space-y-3 border-t pt-4">
      <h3 className="font-semibold">{t("shell.nav.attributes")}</h3>
      <FormEditor fields={fields} editable={fields.map(({ key }) => key)} starter={nobody} {...props} />
    </section>
  );
}
