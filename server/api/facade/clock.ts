import { DateTime } from "luxon";
import { excerpt } from "../../core/definition/plain-json";
import { badArgument } from "./arguments";

/** Converts jeeflow's times, which name no time zone. They are read and written in the working calendar's zone. */
export class Clock {
  constructor(
    private readonly zone: string,
    private readonly now: number,
  ) {}

  show(moment: string | null | undefined, format = "yyyy-MM-dd HH:mm:ss"): string | null {
    return moment ? DateTime.fromISO(moment, { zone: this.zone }).toFormat(format) : null;
  }

  today(): string {
    return DateTime.fromMillis(this.now, { zone: this.zone }).toFormat("yyyy-MM-dd");
  }

  /** The instant at which a day or a second begins. `argument` is what a refusal names. */
  startOf(text: string, argument: string): string {
    return this.read(text, argument).toJSDate().toISOString();
  }

  /** jeeflow's periods include their end and Assent's do not, so this is the instant after that day or second. */
  endOf(text: string, argument: string): string {
    const length = text.includes(":") ? { seconds: 1 } : { days: 1 };
    return this.read(text, argument).plus(length).toJSDate().toISOString();
  }

  lastSecondBefore(moment: string | null): string | null {
    return moment && this.show(new Date(Date.parse(moment) - 1_000).toISOString());
  }

  private read(text: string, argument: string): DateTime {
    const moment = DateTime.fromISO(text.replace(" ", "T"), { zone: this.zone });
    if (/^\d{4}-\d\d-\d\d/.test(text) && moment.isValid) return moment;
    throw badArgument(argument, `"${excerpt(text)}" is not a time such as 2030-01-31 09:00:00`);
  }
}
