type Plain = Record<string, unknown>;

export interface Envelope {
  status: number;
  code: number;
  msg: string;
  // biome-ignore lint/suspicious/noExplicitAny: a jeeflow front end has no types for what it is sent
  data: any;
  reason?: string;
}

/** Calls the facade over HTTP as a jeeflow front end does, and keeps every exchange. */
export class FrontEnd {
  readonly exchanges: { action: string; operator: unknown; code: number; text: string }[] = [];

  constructor(
    private readonly origin: string,
    private readonly key: string,
  ) {}

  async send(action: string, body: Plain | string, headers: Record<string, string> = {}): Promise<Envelope> {
    const response = await fetch(`${this.origin}/wf/${action}`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${this.key}`, ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const envelope = JSON.parse(text);
    this.exchanges.push({ action, operator: typeof body === "object" && body.operator, code: envelope.code, text });
    return { status: response.status, ...envelope };
  }

  /** Gives `data`, or throws `msg`. */
  as(operator: string): (action: string, args?: Plain) => Promise<Envelope["data"]> {
    return async (action, args) => {
      const { code, msg, data } = await this.send(action, { ...args, operator });
      if (code !== 0) throw new Error(msg);
      return data;
    };
  }
}
