import type { Command } from "../command";
import { reopenTasksAfter } from "../form/reopen";
import type { Run } from "../run";
import { move, reassign, resume, suspend, terminate } from "./administer";
import { addCandidates, addSign, claim, consult, release, transfer } from "./change-hands";
import { agree, reject, resubmit } from "./decide";
import { comment, copy, revokeCopy } from "./discuss";
import { returnRequest } from "./go-back";
import { migrate } from "./migrate";
import { removeActors } from "./remove-actors";
import { giveUpCall, retryIncident, settleByHand } from "./repair";
import { noteRestore, reconcile } from "./restore";
import { nudge, requestCancellation, withdraw } from "./starter";
import { answer, noteBlockedCall, restaff, settleCall, settleUndo, tick } from "./system";
import { takeBack } from "./take-back";

const handlers: { [Each in Command as Each["type"]]: (run: Run, command: Each) => void } = {
  Agree: agree,
  Reject: reject,
  Resubmit: resubmit,
  Return: returnRequest,
  ReturnToStarter: returnRequest,
  Jump: returnRequest,
  TakeBack: takeBack,
  Transfer: transfer,
  AddSign: addSign,
  Consult: consult,
  AddCandidates: addCandidates,
  RemoveActors: removeActors,
  Claim: claim,
  Release: release,
  Withdraw: withdraw,
  Nudge: nudge,
  RequestCancellation: requestCancellation,
  Comment: comment,
  Copy: copy,
  RevokeCopy: revokeCopy,
  Suspend: suspend,
  Resume: resume,
  Terminate: terminate,
  Reassign: reassign,
  Move: move,
  Migrate: migrate,
  RetryIncident: retryIncident,
  GiveUpCall: giveUpCall,
  SettleByHand: settleByHand,
  Reconcile: reconcile,
  NoteRestore: noteRestore,
  NoteBlockedCall: noteBlockedCall,
  Tick: tick,
  Restaff: restaff,
  Answer: answer,
  SettleCall: settleCall,
  SettleUndo: settleUndo,
};

export function handle(run: Run, command: Command): void {
  const { lastId } = run.state;
  (handlers[command.type] as (run: Run, command: Command) => void)(run, command);
  const edit = run.events.find((event) => event.type === "FormEdited");
  if (edit) reopenTasksAfter(run, edit, lastId);
}
