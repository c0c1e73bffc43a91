import { failureOf, isTransient } from "@/app/_api/failure";

export type SaveState =
  | { kind: "saved" | "saving" }
  | { kind: "failed"; error: unknown }
  /** Someone else saved `revision` first. Nothing more is sent until the person has chosen. */
  | { kind: "conflict"; revision: number; updatedBy: string };

/** Saves content on top of `revision`, and returns the new revision. */
type Send<Content> = (content: Content, revision: number) => Promise<number>;

const pauseMs = 1_500;
const retryMs = 5_000;

/** Saves the newest content after each pause in editing, one save at a time. It retries after a transient failure. */
export class Autosave<Content> {
  state: SaveState = { kind: "saved" };
  private saved: Content;
  private timer?: ReturnType<typeof setTimeout>;
  private queue = Promise.resolve();

  constructor(
    public content: Content,
    public revision: number,
    private readonly send: Send<Content>,
    private readonly report: (state: SaveState) => void,
  ) {
    this.saved = content;
  }

  change(content: Content): void {
    if (content === this.content) return;
    this.content = content;
    if (this.state.kind === "saved") this.become({ kind: "saving" });
    this.flushIn(pauseMs);
  }

  /** Saves now, and says whether the server then holds the newest content. */
  async flush(): Promise<boolean> {
    clearTimeout(this.timer);
    this.queue = this.queue.then(() => this.save());
    await this.queue;
    return this.state.kind === "saved";
  }

  /** Whether there are edits that the server has not got. */
  get isDirty(): boolean {
    return this.content !== this.saved;
  }

  /** Enters a conflict if `error`, from any call on the draft, says that someone else has saved it. */
  noticeConflict(error: unknown): boolean {
    const { reason, details } = failureOf(error);
    if (reason !== "DRAFT_CHANGED") return false;
    const { revision, updatedBy } = details as { revision: number; updatedBy: string };
    this.become({ kind: "conflict", revision, updatedBy });
    return true;
  }

  /** Ends a conflict by accepting what the server holds as the base for the next save. */
  rebase(theirs: Content, revision: number): Promise<boolean> {
    [this.saved, this.revision] = [theirs, revision];
    this.become({ kind: "saving" });
    return this.flush();
  }

  private async save(): Promise<void> {
    if (this.state.kind === "conflict") return;
    try {
      while (this.saved !== this.content) {
        const { content } = this;
        this.revision = await this.send(content, this.revision);
        this.saved = content;
      }
      this.become({ kind: "saved" });
    } catch (error) {
      if (this.noticeConflict(error)) return;
      this.become({ kind: "failed", error });
      if (isTransient(error)) this.flushIn(retryMs);
    }
  }

  private flushIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), ms);
  }

  private become(state: SaveState): void {
    this.state = state;
    this.report(state);
  }
}
