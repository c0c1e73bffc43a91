import { expect, test } from "vitest";
import { importsIn, productImports, violations } from "./layers";

const check = (files) => violations(Object.entries(files).flatMap(([path, code]) => importsIn(path, code)));

test("imports go down the layers, and the folders of a layer form no cycle", () => {
  const imports = productImports();

  expect(imports.length).toBeGreaterThan(1_000);
  expect(violations(imports)).toEqual([]);
});

test.each([
  ["server/db/a.ts", 'import { b } from "../runtime/b";', "server/runtime/b: db may not import runtime"],
  ["server/core/a.ts", 'import type {\n  B,\n} from "../db/b";', "server/db/b: core may not import db"],
  ["server/api/a.ts", 'export * from "../index";', "server/index: api may not import host"],
  ["server/api/a.ts", 'const b = await import("../host/b");', "server/host/b: api may not import host"],
  ["server/api/a.ts", 'import(\n  /* lazy */ "../host/b"\n);', "server/host/b: api may not import host"],
  ["server/api/a.ts", 'import {\n  // Why; "b".\n  b,\n} from "../host/b";', "server/host/b: api may not import host"],
  ["server/db/a.ts", 'import { createAssent } from "assent";', "server/index: db may not import host"],
  ["server/db/a.ts", 'import { b } from "assent-client";', "client/index: the server imports nothing from client"],
  [
    "server/db/a.ts",
    'import b from "../api/b.json" with { type: "json" };',
    "server/api/b.json: db may not import api",
  ],
  ["server/extra/a.ts", 'import "../core/b";', "server/core/b: extra is not a layer"],
  ["server/host/a.ts", 'import b from "../../app/b.json";', "app/b.json: the server imports nothing from app"],
  ["server/host/a.ts", 'import { b } from "../../tools/b";', "tools/b: product code imports nothing from tools"],
  ["app/a.tsx", 'import { b } from "@/server/db/b";', "server/db/b: app takes values from core alone"],
  ["app/a.tsx", 'import type { B } from "@/tests/b";', "tests/b: product code imports nothing from tests"],
])("%s may not say %s", (path, code, complaint) => {
  expect(check({ [path]: code })).toEqual([`${path} imports ${complaint}`]);
});

test("a cycle between folders is named by its imports, even if no file is in a cycle", () => {
  const found = check({
    "server/features/a/one.ts": 'import { two } from "../b/two";',
    "server/features/b/three.ts": 'import type { Four } from "../a/four";',
  });

  expect(found).toEqual([
    "server/features has a cycle: server/features/a/one.ts imports server/features/b/two, and " +
      "server/features/b/three.ts imports server/features/a/four",
  ]);
});

test("the screens may take types from any layer, and values from core", () => {
  expect(
    check({ "app/a.tsx": 'import type { B } from "@/server/api/b";\nimport { c } from "@/server/core/c";' }),
  ).toEqual([]);
});
