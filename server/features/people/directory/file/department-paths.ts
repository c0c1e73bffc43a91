import { fold, sameName } from "../../../../core/engine/directory";
import type { Snapshot } from "../../../../runtime/directory/snapshot";
import type { DepartmentChange } from "../changes";

/** Between Chinese names, a hyphen separates levels too. */
const levels = /[/\\>›→／＞]|(?<=\p{Script=Han})-(?=\p{Script=Han})/u;

/** The department tree as a file's paths extend it. A department that has a parent is never moved. */
export class DepartmentPaths {
  /** Those that are new or get their first parent, by folded name. */
  readonly placed = new Map<string, DepartmentChange>();

  constructor(private readonly directory: Snapshot) {}

  levelsOf(path: string): string[] {
    return this.find(path) ? [path] : path.split(levels).flatMap((level) => level.trim() || []);
  }

  /** The name of the department at the end of a path. */
  follow(path: string[]): string | undefined {
    return path.reduce<string | undefined>((parent, level) => this.place(level, parent), undefined);
  }

  private place(name: string, parent: string | undefined): string {
    const known = this.find(name);
    if (known && (!parent || known.parent === parent)) return known.name;
    // Names are unique across the tree, so a second "Sales" is called "Sales (West)".
    if (known && parent && (known.parent || this.isWithin(parent, known.name))) {
      return this.place(`${name} (${parent})`, parent);
    }
    const department = { name: known?.name ?? name, parent };
    this.placed.set(fold(department.name), department);
    return department.name;
  }

  private find(name: string): DepartmentChange | undefined {
    const present = this.directory.department(name);
    return this.placed.get(fold(present?.name ?? name)) ?? present;
  }

  private isWithin(name: string, ancestor: string): boolean {
    let above: string | null | undefined = name;
    while (above && !sameName(above, ancestor)) above = this.find(above)?.parent;
    return !!above;
  }
}
