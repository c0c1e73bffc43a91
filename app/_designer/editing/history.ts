const remembered = 200;

/** The states that undo and redo move between. */
export interface History<State> {
  past: State[];
  present: State;
  future: State[];
  /** The source of the last change, such as a text box. Further changes from it in a row are undone as one. */
  run?: unknown;
}

export function historyOf<State>(present: State): History<State> {
  return { past: [], present, future: [] };
}

export function recorded<State>(history: History<State>, present: State, run?: unknown): History<State> {
  if (present === history.present) return history;
  const continues = run !== undefined && run === history.run;
  return {
    past: continues ? history.past : [...history.past, history.present].slice(-remembered),
    present,
    future: [],
    run,
  };
}

export function undone<State>(history: History<State>): History<State> {
  const { past, present, future } = history;
  const previous = past.at(-1);
  return previous === undefined
    ? history
    : { past: past.slice(0, -1), present: previous, future: [present, ...future] };
}

export function redone<State>(history: History<State>): History<State> {
  const [next, ...future] = history.future;
  return next === undefined ? history : { past: [...history.past, history.present], present: next, future };
}
