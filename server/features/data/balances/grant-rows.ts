import type { Decimal } from "decimal.js";
import type { z } from "zod";
import { isDate } from "../../../core/definition/dates";
import { decimalOf } from "../../../core/definition/decimal";
import { fold } from "../../../core/definition/fold";
import { limits } from "../../../core/definition/limits";
import { kindOfPeriod, periodOf } from "../../../core/definition/period";
import { excerpt } from "../../../core/definition/plain-json";
import type { Values } from "../../../core/definition/primitives";
import { type Wording, wording } from "../../../core/definition/wording";
import { Refusal } from "../../../core/refusal";
import type { Snapshot } from "../../../runtime/directory/snapshot";
import { usernamesFor } from "../../people/directory/file/person-index";
import {
  type FileRecord,
  type LineProblem,
  type RecordField,
  type Records,
  readRecords,
  type recordsUpload,
} from "../../spreadsheets/read-records";
import { refusal } from "../../spreadsheets/refusals";
import { accountNamed } from "./accounts";
import { digitsOf } from "./amounts";
import type { Balance } from "./balance";
import type { Account, Movement } from "./ledger";
import { nounFor } from "./refusals";

export type RowProblem = LineProblem | { row: number; code: "badGrant"; message: string; wording: Wording };

const words = (list: string): string[] => list.split(" ");
const personHeadings = "username user login person employee email 账户 账号 用户名 员工 人员 邮箱";
const anyHeadings = `${personHeadings} department 部门`;

/** What else the account's column may be headed, surest first: an employee number is preferred to a name beside it. */
const accountHeadings: Record<NonNullable<Balance["accounts"]>, string[]> = {
  person: [
    "username login email employeeid employeeno employeenumber staffid staffno 账户 账号 用户名 邮箱 工号 员工编号",
    `${personHeadings} name fullname employeename 姓名 员工姓名`,
  ],
  department: ["department 账户 部门"],
  text: ["code key 账户 编码 代码", anyHeadings],
};

export async function recordsIn(balance: Balance, upload: z.infer<typeof recordsUpload>): Promise<Records> {
  let missing: unknown;
  for (const headings of balance.accounts ? accountHeadings[balance.accounts] : [anyHeadings]) {
    try {
      return await recordsHeaded(headings, balance, upload);
    } catch (error) {
      if (!(error instanceof Refusal && error.reason === "NO_HEADINGS" && error.details.name === "Account"))
        throw error;
      missing = error;
    }
  }
  throw missing;
}

async function recordsHeaded(
  headings: string,
  { unit, currency }: Balance,
  upload: z.infer<typeof recordsUpload>,
): Promise<Records> {
  const fields: RecordField[] = [
    { key: "account", type: "text", label: "Account", aliases: words(headings) },
    {
      key: "amount",
      label: "Amount",
      aliases: [...words("grant granted budget allowance 数额 金额 额度 数量 天数 预算"), unit ?? `${currency}`],
      ...(currency ? { type: "money", currency } : { type: "number" }),
    },
    { key: "period", type: "text", label: "Period", aliases: words("year quarter month 期间 年度 年份 季度 月份") },
    { key: "reason", type: "text", label: "Reason", aliases: words("note comment 原因 备注 说明") },
  ];
  const records = await readRecords(upload, { fields, key: "account" });
  if (records.columns.some(({ key }) => key === "amount")) return records;
  throw refusal("NO_HEADINGS", 'One column must be headed "Amount".', { cause: "column", name: "Amount" });
}

/** Turns the rows of a file into grants, or into the reasons why they are none. */
export class GrantRows {
  readonly grants: { row: number; amount: Decimal; movement: Movement }[] = [];
  readonly problems: RowProblem[] = [];
  private readonly rowByPlace = new Map<string, number>();
  private readonly usernameByEmail: Map<string, string>;

  constructor(
    private readonly balance: Balance,
    private readonly directory: Snapshot,
    private readonly defaultPeriod: string,
    private readonly isGrantable: (name: string) => boolean,
  ) {
    this.usernameByEmail = new Map(
      directory.people.flatMap(({ email, username }) => (email ? [[fold(email), username]] : [])),
    );
  }

  read({ row, values, problems }: FileRecord): void {
    const fault = problems ? undefined : this.add(row, values);
    if (fault) this.refuse(row, fault);
    this.problems.push(...(problems ?? []));
  }

  refuse(row: number, why: Wording): void {
    this.problems.push({ row, code: "badGrant", message: why.en, wording: why });
  }

  /** Adds a row's grant, or says what is wrong with it. */
  private add(row: number, values: Values): Wording | undefined {
    const [name = "", given = "", reason] = [values.account, values.period, values.reason].map(
      (cell) => `${cell ?? ""}`,
    );
    const people = this.balance.accounts === "person" ? usernamesFor(this.directory, name) : [];
    const [account, period, amount] = [
      this.accountOf(people[0] ?? name),
      this.periodOf(given),
      decimalOf(values.amount),
    ];
    const digits = digitsOf(this.balance);

    if (!name) return wording("The account is missing.", "缺少账户。");
    if (people.length > 1) {
      return wording(
        `Several people match "${excerpt(name)}". Give a username.`,
        `有多人与“${excerpt(name)}”相符，请改用用户名。`,
      );
    }
    if (!account) {
      return wording(
        `There is no ${nounFor(this.balance.accounts)} named "${excerpt(name)}".`,
        `找不到账户“${excerpt(name)}”。`,
      );
    }
    if (period === undefined) {
      const example = this.defaultPeriod || "2027";
      return wording(
        `"${excerpt(given)}" is not a period such as ${example}.`,
        `“${excerpt(given)}”不是有效的期间，应形如 ${example}。`,
      );
    }
    if (!amount) return wording("The amount is missing.", "缺少数额。");
    if (amount.decimalPlaces() > digits) {
      return wording(`The amount has more than ${digits} decimals.`, `数额的小数超过 ${digits} 位。`);
    }
    if (amount.abs().gte(limits.balanceAmount)) return wording("The amount is too large.", "数额过大。");

    const place = JSON.stringify([account.account, period]);
    const first = this.rowByPlace.get(place);
    if (first) return wording(`Row ${first} has the same account and period.`, `账户和期间与第 ${first} 行重复。`);
    this.rowByPlace.set(place, row);
    if (amount.isZero()) return undefined;
    this.grants.push({
      row,
      amount,
      movement: { ...account, period, kind: "import", change: { granted: amount }, reason },
    });
    return undefined;
  }

  private accountOf(name: string): Account | undefined {
    const { balance, directory } = this;
    if (name.length > limits.accountLength || !this.isGrantable(name)) return undefined;
    const byEmail = !balance.accounts && !directory.person(name) && this.usernameByEmail.get(fold(name));
    return accountNamed(balance, directory, byEmail || name);
  }

  /** A spreadsheet turns 2027-03 into a date, so any date stands for the period in which it falls. */
  private periodOf(given: string): string | undefined {
    const { per } = this.balance;
    if (given === "") return this.defaultPeriod;
    if (!per) return given.length <= limits.accountLength ? given : undefined;
    const named = given.toUpperCase();
    const period = isDate(given) ? periodOf(given, per) : named;
    return kindOfPeriod(period) === per ? period : undefined;
  }
}
