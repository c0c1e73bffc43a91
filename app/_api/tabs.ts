type Note<Data> = { data: Data } | { claim: number } | "left";

/**
 * Shares one connection among a browser's tabs, since HTTP/1.1 allows only six to a site. One tab opens it and relays
 * its data. A tab that is shown can take over, since a hidden one may be frozen. Web Locks are missing on plain HTTP.
 */
export function shareAmongTabs<Data>(
  name: string,
  connect: (onData: (data: Data) => void) => () => void,
  onData: (data: Data) => void,
): () => void {
  const channel = new BroadcastChannel(name);
  const post = (note: Note<Data>): void => channel.postMessage(note);
  const mounted = new AbortController();
  let held: { claim: number; hangUp: () => void } | undefined;
  let succession: ReturnType<typeof setTimeout>;

  function take(): void {
    held ??= {
      claim: Date.now() + Math.random(),
      hangUp: connect((data) => {
        post({ data });
        onData(data);
      }),
    };
    post({ claim: held.claim });
  }

  function drop(): void {
    clearTimeout(succession);
    held?.hangUp();
    held = undefined;
  }

  function leave(): void {
    if (held) post("left");
    drop();
  }

  channel.onmessage = ({ data: note }: MessageEvent<Note<Data>>) => {
    if (note === "left") succession = setTimeout(take, Math.random() * 300);
    else if ("data" in note) onData(note.data);
    else if (held && held.claim > note.claim) post({ claim: held.claim });
    else drop();
  };
  document.addEventListener("visibilitychange", () => document.hidden || take(), { signal: mounted.signal });
  addEventListener("pagehide", leave, { signal: mounted.signal });
  take();

  return () => {
    leave();
    mounted.abort();
    channel.close();
  };
}
