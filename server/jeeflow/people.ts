import type { DirectoryRule, PeopleRule } from "../definition/people-rule";
import type { Differences } from "./differences";
import type { Form } from "./form";
import type { Mapping } from "./mapping";

export interface UnknownName {
  name: string;
  nodes: string[];
}

/** Applies the import's mapping, and remembers the names that are nobody yet. */
export class People {
  private readonly targets: Map<string, Mapping[string]>;
  private readonly used = new Set<string>();
  private readonly unknown = new Map<string, Set<string>>();

  constructor(
    mapping: Mapping,
    private readonly isPerson: (name: string) => boolean,
    private readonly form: Form,
    private readonly differences: Differences,
  ) {
    this.targets = new Map(Object.entries(mapping));
  }

  mapped(name: string, node: string): DirectoryRule | undefined {
    const target = this.targets.get(name);
    if (!target) return undefined;
    this.used.add(name);
    if ("person" in target) return this.user(target.person, node, name);
    if ("role" in target) return { type: "role", role: target.role };
    return this.inField(target.field);
  }

  user(username: string, node: string, writtenAs = username): DirectoryRule {
    if (!this.isPerson(username)) {
      const message = `"${username}" is no person yet. Add that person, or map the name to a person, a role or a field.`;
      this.differences.add("UNKNOWN_PERSON", message, node);
      this.offer(writtenAs, node);
    }
    return { type: "users", users: [username] };
  }

  /** A handler class of the application that ran jeeflow. */
  custom(name: string, node: string): PeopleRule {
    const message = `Register "${name}" under approverRules, or map it to a person, a role or a field. Until then, a request stops here with an incident.`;
    this.differences.add("EXTENSION", message, node);
    if (!this.isPerson(name)) this.offer(name, node);
    return { type: "custom", name };
  }

  inField(variable: string): DirectoryRule {
    return { type: "field", field: this.form.read(variable, "person").key };
  }

  finish(): UnknownName[] {
    for (const name of this.targets.keys()) {
      if (!this.used.has(name))
        this.differences.add("NO_EFFECT", `The mapping of "${name}" matches no name in the flow.`);
    }
    return Array.from(this.unknown, ([name, nodes]) => ({ name, nodes: [...nodes] }));
  }

  private offer(name: string, node: string): void {
    this.unknown.set(name, (this.unknown.get(name) ?? new Set<string>()).add(node));
  }
}
