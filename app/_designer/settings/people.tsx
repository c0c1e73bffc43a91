import type { ReactNode } from "react";
import { Labelled } from "@/app/_components/controls";
import { DepartmentPicker, PeoplePicker } from "@/app/_components/directory-pickers";
import type { Flow } from "@/server/core/definition/flow";
import type { Audience, PeopleRule } from "@/server/core/definition/people-rule";
import { useVocabulary } from "../draft/vocabulary";
import { AttributeSetting, MatchingSettings } from "./attribute-rules";
import { type Binding, orNone } from "./binding";
import { fieldLabels, NameSetting, NamesSetting, OneOfSetting } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { ChoiceSetting, ListSetting, NumberSetting } from "./settings";
import { TableRuleSettings } from "./table-parts";

type Subject = Extract<PeopleRule, { type: "manager" }>["of"];

const beginnings: { [Type in PeopleRule["type"]]: PeopleRule & { type: Type } } = {
  manager: { type: "manager" },
  users: { type: "users", users: [] },
  role: { type: "role", role: "" },
  post: { type: "post", post: "" },
  managerChain: { type: "managerChain" },
  departmentHead: { type: "departmentHead" },
  departmentSupervisor: { type: "departmentSupervisor" },
  field: { type: "field", field: "" },
  table: { type: "table", table: "", people: "" },
  attribute: { type: "attribute", attribute: "" },
  withAttribute: { type: "withAttribute", attribute: "" },
  starter: { type: "starter" },
  administrators: { type: "administrators" },
  custom: { type: "custom", name: "" },
};

const naming = ["person", "text", "choice", "multiChoice", "computed"] as const;

interface RulesProps<Rule> extends Setting<Rule[]> {
  flow: Flow;
  /** Whether registered code or a table may name the people. */
  custom?: boolean;
}

export function PeopleSetting<Rule extends PeopleRule>({ flow, custom, ...setting }: RulesProps<Rule>): ReactNode {
  const { labels, choices, words } = useWording();
  const { custom: _custom, table: _table, ...ofDirectory } = choices.rule;
  return (
    <ListSetting {...setting} fresh={beginnings.users as Rule} addLabel={words.addPeople}>
      {({ value, onChange }) => (
        <>
          <ChoiceSetting<PeopleRule["type"]>
            hideLabel
            label={labels.rule}
            choices={(custom ? choices.rule : ofDirectory) as typeof choices.rule}
            value={value.type}
            onChange={(type) => onChange(beginnings[type] as Rule)}
          />
          <RuleSettings flow={flow} value={value} onChange={(rule) => onChange(rule as Rule)} />
        </>
      )}
    </ListSetting>
  );
}

function RuleSettings({ flow, value, onChange }: Binding<PeopleRule> & { flow: Flow }): ReactNode {
  const { choices, words } = useWording();
  const partsOf = useParts();
  switch (value.type) {
    case "users": {
      const { label, ...users } = partsOf<typeof value>({ value, onChange })("users");
      return (
        <Labelled label={label}>
          <PeoplePicker {...users} />
        </Labelled>
      );
    }
    case "role":
    case "post":
      return (
        <>
          {value.type === "role" ? (
            <NameSetting {...partsOf<typeof value>({ value, onChange })("role")} among="roles" />
          ) : (
            <NameSetting {...partsOf<typeof value>({ value, onChange })("post")} among="posts" />
          )}
          <ChoiceSetting
            {...partsOf<typeof value>({ value, onChange })("scope")}
            choices={choices.scope}
            unset={words.wholeCompany}
          />
        </>
      );
    case "manager":
    case "departmentHead":
    case "departmentSupervisor": {
      const part = partsOf<typeof value>({ value, onChange });
      const ofDepartment = value.type !== "manager";
      return (
        <SubjectSetting {...part("of")} flow={flow} ofDepartment={ofDepartment}>
          <NumberSetting {...part("level")} optional placeholder="1" />
        </SubjectSetting>
      );
    }
    case "managerChain": {
      const part = partsOf<typeof value>({ value, onChange });
      return (
        <SubjectSetting {...part("of")} flow={flow}>
          <NumberSetting {...part("upTo")} optional placeholder={words.top} />
        </SubjectSetting>
      );
    }
    case "field": {
      const part = partsOf<typeof value>({ value, onChange });
      return (
        <>
          <OneOfSetting {...part("field")} labels={fieldLabels(flow, naming)} />
          <ChoiceSetting {...part("holds")} value={value.holds ?? "people"} choices={choices.holds} />
        </>
      );
    }
    case "table":
      return <TableRuleSettings flow={flow} value={value} onChange={onChange} />;
    case "attribute": {
      const part = partsOf<typeof value>({ value, onChange });
      return (
        <SubjectSetting {...part("of")} flow={flow}>
          <AttributeSetting {...part("attribute")} fits={({ type }) => type === "person"} />
        </SubjectSetting>
      );
    }
    case "withAttribute":
      return <MatchingSettings {...{ flow, value, onChange }} />;
    case "custom":
      return (
        <NameSetting {...partsOf<typeof value>({ value, onChange })("name", "approverRule")} among="approverRules" />
      );
    default:
      return null;
  }
}

interface SubjectProps extends Setting<Subject> {
  flow: Flow;
  ofDepartment?: boolean;
  children: ReactNode;
}

function SubjectSetting({ label, value = "starter", onChange, flow, ofDepartment, children }: SubjectProps): ReactNode {
  const { choices } = useWording();
  const partsOf = useParts();
  const fields = fieldLabels(flow, ofDepartment ? ["department", ...naming] : naming);
  return (
    <>
      <div className="grid grid-cols-[3fr_2fr] gap-2">
        <ChoiceSetting
          label={label}
          choices={choices.of}
          value={typeof value === "object" ? "field" : value}
          onChange={(kind) => onChange(kind === "field" ? { field: "" } : kind)}
        />
        {children}
      </div>
      {typeof value === "object" && (
        <OneOfSetting {...partsOf<typeof value>({ value, onChange })("field")} labels={fields} />
      )}
    </>
  );
}

export function AudienceSettings(audience: Binding<Audience>): ReactNode {
  const part = useParts()(audience);
  const [users, departments] = [part("users"), part("departments")];
  const roles = useVocabulary()?.roles ?? [];
  return (
    <>
      <Labelled label={users.label}>
        <PeoplePicker {...orNone(users)} />
      </Labelled>
      <NamesSetting {...part("roles")} known={roles} />
      <Labelled label={departments.label}>
        <DepartmentPicker {...orNone(departments)} />
      </Labelled>
    </>
  );
}
