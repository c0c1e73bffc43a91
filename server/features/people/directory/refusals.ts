import { refusalsOf } from "../../../core/refusal";

export const directoryRefusals = {
  PERSON_NOT_FOUND: "notFound",
  DEPARTMENT_NOT_FOUND: "notFound",
  STAND_IN_NOT_FOUND: "notFound",
  NOT_IN_DIRECTORY: "invalid",
  NAME_REQUIRED: "invalid",
  LISTED_TWICE: "invalid",
  MANAGER_CYCLE: "invalid",
  DEPARTMENT_CYCLE: "invalid",
  BAD_SUCCESSOR: "invalid",
  BAD_STAND_IN: "invalid",
  OWN_PASSWORD: "invalid",
  NOT_YOUR_STAND_IN: "forbidden",
  DIRECTORY_CHANGED: "conflict",
  NAME_TAKEN: "conflict",
  EMAIL_TAKEN: "conflict",
  PERSON_DEACTIVATED: "conflict",
  LAST_ADMINISTRATOR: "conflict",
  DEPARTMENT_IN_USE: "conflict",
  MUTUAL_STAND_IN: "conflict",
} as const;

export const refusal = refusalsOf(directoryRefusals);
