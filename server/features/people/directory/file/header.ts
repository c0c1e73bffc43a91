import type { Attribute } from "../../../../core/definition/attribute";
import { fold } from "../../../../core/engine/directory";
import { plain } from "../../../../core/spreadsheet/cell";
import { matchHeadings } from "../../../spreadsheets/headings";
import type { Headings } from "../../../spreadsheets/read-list";

/** What a column may be headed, as `plain` leaves it. Of two columns for one field, the one named first here is used. */
const headings = {
  username:
    "username login loginname loginid userid user account accountname samaccountname 用户名 账号 帐号 登录名 登录账号 用户账号 用户id 员工userid",
  number:
    "externalid employeeid employeeno employeenumber employeecode empid empno staffid staffno staffnumber personnelnumber workerid id 工号 员工工号 员工编号 员工号 员工id 人员编号 编号",
  name: "fullname displayname name employeename staffname legalname employee 姓名 员工姓名 名字 名称",
  givenName: "firstname givenname forename 名",
  familyName: "lastname familyname surname 姓",
  email:
    "workemail businessemail companyemail email emailaddress mail 企业邮箱 工作邮箱 邮箱 电子邮箱 电子邮件 邮箱地址 邮件",
  manager:
    "managerusername managerlogin managerid manageremployeeid supervisorid 直属主管账号 直属上级账号 上级账号 直属主管工号 直属上级工号 上级工号 主管工号 " +
    "manageremail supervisoremail 直属主管邮箱 直属上级邮箱 上级邮箱 " +
    "manager linemanager directmanager reportingmanager reportsto supervisor managername supervisorname 直属主管 直属上级 直接上级 直属领导 汇报对象 汇报上级 上级 主管",
  department:
    "departmentpath department departments departmentname dept orgunit organizationalunit organisationalunit 部门路径 部门全称 部门 所属部门 所在部门 部门名称 主部门",
  departmentLevel:
    "department1 department2 department3 department4 department5 一级部门 二级部门 三级部门 四级部门 五级部门 1级部门 2级部门 3级部门 4级部门 5级部门",
  head: "departmenthead isdepartmenthead headofdepartment 是否部门主管 是否此部门主管 是否部门负责人",
  roles: "roles role 角色",
  posts: "posts post jobtitle position title 岗位 职位 职务",
  access: "accesslevel access 权限级别",
  active:
    "active isactive enabled employmentstatus employeestatus status 是否在职 在职 在职状态 员工状态 是否启用 启用 状态",
  calendar: "calendar workingcalendar workcalendar holidaycalendar 日历 工作日历",
  locale: "language preferredlanguage locale 语言 首选语言",
  timeZone: "timezone 时区",
  inactive: "inactive disabled terminated 是否离职 是否禁用 是否停用",
};

export type FileField = keyof typeof headings;

export interface Header extends Headings {
  /** One with neither a `field` nor an `attribute` is ignored. */
  columns: { heading: string; field?: FileField; attribute?: Attribute }[];
}

const known = new Map(
  Object.entries(headings).flatMap(([field, names]) =>
    names.split(" ").map((name, rank) => [name, { field: field as FileField, rank }] as const),
  ),
);

/** A list of people has at least two headings, one of which tells people apart. */
export function headingsIn(cells: string[], attributes: readonly Attribute[]): Omit<Header, "row"> | undefined {
  const columns = columnsOf(cells, attributes);
  const understood = columns.filter(({ field, attribute }) => field ?? attribute).length;
  return understood > 1 && columns.some(({ field }) => isKey(field)) ? { columns, understood } : undefined;
}

export function isKey(field: FileField | undefined): boolean {
  return field === "username" || field === "number" || field === "email";
}

/** A heading that is exactly an attribute's label, such as "Status", means the attribute, unless it tells people apart. */
function columnsOf(cells: string[], attributes: readonly Attribute[]): Header["columns"] {
  const labels = new Set(attributes.map(({ label }) => fold(label)));
  const columns: Header["columns"] = cells.map((cell) => ({ heading: cell.trim().slice(0, 200) }));
  const taken = new Set<FileField>();
  const candidates = columns
    .flatMap((column) => {
      const meaning = meaningOf(column.heading);
      const isAttribute = labels.has(fold(column.heading)) && !isKey(meaning?.field) && meaning?.field !== "name";
      return meaning && !isAttribute ? [{ column, ...meaning }] : [];
    })
    .sort((one, other) => one.rank - other.rank);
  for (const { column, field } of candidates) {
    if (field === "departmentLevel" || !taken.has(field)) column.field = field;
    taken.add(field);
  }
  const matched = matchHeadings(
    columns.map(({ heading, field }) => (field ? "" : heading)),
    attributes,
  );
  return columns.map((column, place) => (matched[place] ? { ...column, attribute: matched[place] } : column));
}

/** Beside a column of usernames, one headed just "ID" may only number the rows, so it is not kept as an `externalId`. */
export function holdsExternalIds(columns: Header["columns"]): boolean {
  const heading = columns.find(({ field }) => field === "number")?.heading;
  const isVague = ["id", "编号"].includes(plain(heading ?? ""));
  return heading !== undefined && !(isVague && columns.some(({ field }) => field === "username"));
}

/** A heading in two languages, such as `姓名 Name`, counts if its halves agree. */
function meaningOf(cell: string): { field: FileField; rank: number } | undefined {
  const text = plain(cell);
  const [chinese, english] = [text.replace(/[a-z]/g, ""), text.replace(/[^a-z]/g, "")].map((half) => known.get(half));
  return known.get(text) ?? (english && chinese?.field === english.field ? chinese : undefined);
}
