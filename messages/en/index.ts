import actions from "./actions.json";
import calendar from "./calendar.json";
import common from "./common.json";
import connections from "./connections.json";
import departments from "./departments.json";
import diagram from "./diagram.json";
import entry from "./entry.json";
import flows from "./flows.json";
import form from "./form.json";
import formDesigner from "./form-designer.json";
import formProblems from "./form-problems.json";
import inbox from "./inbox.json";
import incidents from "./incidents.json";
import people from "./people.json";
import refusals from "./refusals.json";
import request from "./request.json";
import shell from "./shell.json";
import standIns from "./stand-ins.json";
import start from "./start.json";
import trace from "./trace.json";
import unheld from "./unheld.json";

export const en = {
  actions,
  calendar,
  common,
  connections,
  departments,
  diagram,
  entry,
  flows,
  form,
  formDesigner,
  formProblems,
  inbox,
  incidents,
  people,
  refusals,
  request,
  shell,
  standIns,
  start,
  trace,
  unheld,
};
