import { expect, test } from "vitest";
import { readList } from "./pages";

const rows = (...ids) => ids.map((id) => ({ id }));

/** A service whose answers are given by path. A number is a failure with that status. */
function read(settings, answers) {
  async function get(path) {
    const answer = answers[path] ?? 404;
    if (typeof answer === "number") return { outcome: "unsent", status: answer, blocked: true };
    return { outcome: "applied", status: 200, output: answer.body ?? answer, headers: { link: answer.header } };
  }
  return readList({ path: "/s", ...settings }, { baseUrl: "https://erp.test/api", keyAt: "id", get });
}

const page = { type: "page", param: "p", first: 1 };
const linked = { at: "value", paging: { type: "link", next: "@odata.nextLink" } };

test.each([
  [{}, { "/s": rows(1, 2, 3) }],
  [{ paging: page }, { "/s?p=1": rows(1, 2), "/s?p=2": rows(3), "/s?p=3": [] }],
  [{ paging: { type: "offset", param: "skip" } }, { "/s": rows(1, 2), "/s?skip=2": rows(3), "/s?skip=3": [] }],
  [
    { at: "items", total: "n", paging: page },
    { "/s?p=1": { n: 3, items: rows(1, 2) }, "/s?p=2": { n: 3, items: rows(3) } },
  ],
  [
    { at: "items", paging: { type: "cursor", param: "after", next: "meta.next" } },
    {
      "/s": { items: rows(1, 2), meta: { next: "a/=" } },
      "/s?after=a%2F%3D": { items: [], meta: { next: "b" } },
      "/s?after=b": { items: rows(3), meta: { next: null } },
    },
  ],
  [
    linked,
    { "/s": { value: rows(1), "@odata.nextLink": "https://erp.test/api/s?t=1" }, "/s?t=1": { value: rows(2, 3) } },
  ],
  [
    { paging: { type: "link" } },
    { "/s": { body: rows(1), header: '<?t=9>; rel="last", <?t=1>; rel="next"' }, "/s?t=1": rows(2, 3) },
  ],
])("%j reads the whole list", async (settings, answers) => {
  expect(await read(settings, answers)).toEqual({ records: rows(1, 2, 3), isWhole: true });
});

test.each([
  [{ paging: page }, { "/s?p=1": rows(1, 2), "/s?p=2": rows(2, 3), "/s?p=3": [] }],
  [{ at: "items", total: "n" }, { "/s": { n: 9, items: rows(1, 2, 3) } }],
  [{ at: "items", total: "misspelt" }, { "/s": { n: 3, items: rows(1, 2, 3) } }],
])("%j, with pages that overlap or fall short of the total, is not whole", async (settings, answers) => {
  expect(await read(settings, answers)).toEqual({ records: rows(1, 2, 3), isWhole: false });
});

test.each([
  ["BAD_STATUS", { paging: page }, { "/s?p=1": rows(1), "/s?p=2": 401 }],
  ["PAGES_REPEAT", { paging: page }, { "/s?p=1": rows(1), "/s?p=2": rows(1) }],
  ["PAGES_REPEAT", linked, { "/s": { value: [], "@odata.nextLink": "s" } }],
  ["NO_LIST", { at: "itmes" }, { "/s": { items: [] } }],
  ["BAD_LINK", linked, { "/s": { value: rows(1), "@odata.nextLink": "https://other.test/api/s" } }],
  ["BAD_LINK", linked, { "/s": { value: rows(1), "@odata.nextLink": "/api-admin/s" } }],
])("%s stops %j", async (problem, settings, answers) => {
  await expect(read(settings, answers)).rejects.toMatchObject({ problem });
});
