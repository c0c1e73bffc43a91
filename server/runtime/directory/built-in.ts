import type { Directory, Person } from "../../core/engine/world";

/**
 * The user that `ASSENT_ADMIN_KEY` signs in as. It is not in the directory, so no rule finds it and no task can be
 * given to it. No person can take its name, since usernames may not begin with "@".
 */
export const builtIn: Person = {
  username: "@assent",
  name: "Assent",
  active: true,
  access: "administrator",
  departments: [],
  roles: [],
  posts: [],
  standIns: [],
};

/** The directory for a call by `caller`. The built-in administrator exists only in its own calls. */
export function directoryFor<Known extends Directory>(caller: string, directory: Known): Known {
  if (caller !== builtIn.username) return directory;
  return { ...directory, person: (username) => (username === caller ? builtIn : directory.person(username)) };
}
