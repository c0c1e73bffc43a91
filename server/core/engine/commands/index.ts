import { reopenTasksAfter } from "../form/reopen";
import type { Run } from "../run";
import { administrationCommands } from "./administer";
import { handOverCommands } from "./change-hands";
import { decisionCommands } from "./decide";
import { discussionCommands } from "./discuss";
import { returnCommands } from "./go-back";
import { migrationCommands } from "./migrate";
import { removalCommands } from "./remove-actors";
import { incidentCommands } from "./repair";
import { restoreCommands } from "./restore";
import { starterCommands } from "./starter";
import { systemCommands } from "./system";
import { takeBackCommands } from "./take-back";

/** The function that carries out each command, by the command's `type`. */
export const commands = {
  ...administrationCommands,
  ...handOverCommands,
  ...decisionCommands,
  ...discussionCommands,
  ...returnCommands,
  ...migrationCommands,
  ...removalCommands,
  ...incidentCommands,
  ...restoreCommands,
  ...starterCommands,
  ...systemCommands,
  ...takeBackCommands,
};

type Commands = typeof commands;

/** A command is its `type` together with whatever its function takes after the `Run`. */
export type CommandOf<Type extends keyof Commands> = {
  [Each in Type]: { type: Each } & Parameters<Commands[Each]>[1];
}[Type];

export type Command = CommandOf<keyof Commands>;

export function handle(run: Run, command: Command): void {
  const { lastId } = run.state;
  (commands[command.type] as (run: Run, command: Command) => void)(run, command);
  const edit = run.events.find((event) => event.type === "FormEdited");
  if (edit) reopenTasksAfter(run, { keys: Object.keys(edit.changes), lastId, actor: edit.actor });
}
