import { z } from "zod";
import { audit } from "../audit/audit";
import { issueLink } from "../auth/links";
import { flowsNaming } from "../catalogue/versions";
import { name, prose } from "../definition/primitives";
import { calendarSchema, saveCalendar } from "../directory/calendar";
import { departmentChange, directoryChanges, personChange } from "../directory/changes";
import {
  activePersonNamed,
  deactivate,
  editDirectory,
  lockDirectory,
  removeDepartment,
  requireUnused,
} from "../directory/edit";
import { search } from "../directory/search";
import type { ListedPerson } from "../directory/snapshot";
import type { Assignment } from "../engine/world";
import { pageOf, paging } from "./short-list";
import { adminProcedure, designerProcedure, memberProcedure, router } from "./trpc";

const isNew = z.boolean().optional();
const text = z.string().trim().max(200).default("");

export const directoryRouter = router({
  /** For pickers: active people, with no more about them than a name and a department. */
  search: memberProcedure
    .input(z.strictObject({ text, limit: z.int().min(1).max(100).default(20) }).prefault({}))
    .query(({ ctx: { directory }, input: { text, limit } }) => ({
      people: search(directory.people, text, (person) => (person.active ? [person.username, person.name] : []))
        .slice(0, limit)
        .map(({ username, name, departments }) => ({ username, name, department: departments[0] ?? null })),
      departments: search(directory.departments, text, (department) => [department.name])
        .slice(0, limit)
        .map(({ name, parent = null }) => ({ name, parent })),
    })),

  names: memberProcedure
    .input(z.strictObject({ usernames: z.array(name).max(2_000) }))
    .query(({ ctx, input }) =>
      input.usernames
        .flatMap((username) => ctx.directory.person(username) ?? [])
        .map(({ username, name }) => ({ username, name })),
    ),

  departments: memberProcedure.query(({ ctx }) => [...ctx.directory.departments]),

  calendar: memberProcedure.query(({ ctx }) => ctx.directory.calendar),

  /** The roles and posts that someone holds. */
  roles: designerProcedure.query(({ ctx: { directory } }) => ({
    roles: namesOf(directory.people.flatMap((person) => person.roles)),
    posts: namesOf(directory.people.flatMap((person) => person.posts)),
  })),

  people: adminProcedure
    .input(z.strictObject({ ...paging, text, active: z.boolean().optional() }).prefault({}))
    .query(({ ctx, input }) => {
      const people = ctx.directory.people.filter(({ active }) => active === (input.active ?? active));
      const found = search(people, input.text, ({ username, name, email }) => [username, name, email ?? username]);
      return pageOf(found, input, personView);
    }),

  import: adminProcedure.input(directoryChanges).mutation(async ({ ctx: { unit, me }, input }) => {
    const counts = await editDirectory(unit, input);
    const appointed = input.users.flatMap(({ username, access }) => (access === "administrator" ? [username] : []));
    const details = { ...counts, administrators: appointed };
    await audit(unit.tx, { actor: me.username, action: "directory.import", subject: "directory", details });
    return counts;
  }),

  savePerson: adminProcedure
    .input(personChange.extend({ isNew }))
    .mutation(async ({ ctx: { unit, me, directory }, input }) => {
      if (input.isNew) await requireUnused(unit, "person", input.username);
      const counts = await editDirectory(unit, { users: [input] });
      const subject = `person:${directory.person(input.username)?.username ?? input.username}`;
      await audit(unit.tx, { actor: me.username, action: "directory.savePerson", subject, details: input });
      return counts;
    }),

  /** `flows` lists those that name the person, and so need a new version. */
  deactivate: adminProcedure
    .input(z.strictObject({ username: name, successor: name.optional(), reason: prose.optional() }))
    .mutation(async ({ ctx: { unit, me }, input: { username: given, successor, reason } }) => {
      const { username, handedOver } = await deactivate(unit, given, successor);
      const entry = { subject: `person:${username}`, reason, details: { successor, handedOver } };
      await audit(unit.tx, { actor: me.username, action: "directory.deactivate", ...entry });
      return { handedOver, flows: await flowsNaming(unit.tx, username) };
    }),

  signInLink: adminProcedure
    .meta({ secret: true })
    .input(z.strictObject({ username: name }))
    .mutation(async ({ ctx: { unit, me }, input }) => {
      const { username } = activePersonNamed(await lockDirectory(unit), input.username);
      await audit(unit.tx, { actor: me.username, action: "directory.signInLink", subject: `person:${username}` });
      return issueLink(unit.tx, unit.now, username);
    }),

  saveDepartment: adminProcedure
    .input(departmentChange.extend({ isNew }))
    .mutation(async ({ ctx: { unit, me }, input }) => {
      if (input.isNew) await requireUnused(unit, "department", input.name);
      const counts = await editDirectory(unit, { departments: [input] });
      const subject = `department:${input.name}`;
      await audit(unit.tx, { actor: me.username, action: "directory.saveDepartment", subject, details: input });
      return counts;
    }),

  removeDepartment: adminProcedure.input(z.strictObject({ name })).mutation(async ({ ctx: { unit, me }, input }) => {
    const name = await removeDepartment(unit, input.name);
    await audit(unit.tx, { actor: me.username, action: "directory.removeDepartment", subject: `department:${name}` });
    return { name };
  }),

  saveCalendar: adminProcedure.input(calendarSchema).mutation(async ({ ctx: { unit, me }, input }) => {
    await saveCalendar(unit, input);
    await audit(unit.tx, { actor: me.username, action: "directory.saveCalendar", subject: "calendar" });
    return input;
  }),
});

function personView({ standIns: _, ...person }: ListedPerson): Omit<ListedPerson, "standIns"> {
  return person;
}

function namesOf(assignments: Assignment[]): string[] {
  return [...new Set(assignments.map(({ name }) => name))].sort();
}
