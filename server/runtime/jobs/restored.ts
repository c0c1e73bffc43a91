import { runCommand } from "../actions/action";
import { type JobHandler, requestOf } from "./handler";

/** Sends `NoteRestore` to a request after a restore, unless an action on it has done so first. */
export const sendNoteRestore: JobHandler = async (_, job) => ({
  save: (unit) => runCommand(unit, requestOf(job), { type: "NoteRestore" }),
});
