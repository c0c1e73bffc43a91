import { strToU8, zipSync } from "fflate";

/** A string is text, a number is a number, and `{ xml }` is all of a cell after its address. Style 1 is `00000`. */
type Cell = string | number | { xml: string };

const spreadsheet = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** The least that makes an xlsx file. A sheet is its rows, or its own XML. */
export function workbook(sheets: Record<string, Cell[][] | string>): Buffer {
  const names = Object.keys(sheets);
  const listed = names.map((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="s${id}"/>`);
  const linked = names.map((_, id) => `<Relationship Id="s${id}" Type="${relations}/worksheet" Target="${id}.xml"/>`);
  const parts = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": `<Relationships><Relationship Id="w" Type="${relations}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${relations}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${linked.join("")}
      <Relationship Id="t" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(Object.values(sheets).map((rows, id) => [`xl/${id}.xml`, sheetOf(rows)])),
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

function sheetOf(rows: Cell[][] | string): string {
  return `<worksheet xmlns="${spreadsheet}" xmlns:r="${relations}">${typeof rows === "string" ? rows : sheetData(rows)}</worksheet>`;
}

export function sheetData(rows: Cell[][]): string {
  const lines = rows.map((cells, row) => {
    const written = cells.map(
      (cell, column) => `<c r="${String.fromCharCode(65 + column)}${row + 1}"${rest(cell)}</c>`,
    );
    return `<row r="${row + 1}">${written.join("")}</row>`;
  });
  return `<sheetData>${lines.join("")}</sheetData>`;
}

function rest(cell: Cell): string {
  if (typeof cell === "object") return cell.xml;
  return typeof cell === "number" ? `><v>${cell}</v>` : ` t="inlineStr"><is><t>${cell}</t></is>`;
}
