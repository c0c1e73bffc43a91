import { expect, test } from "vitest";
import { withTask } from "../../../tests/support/jeeflow/draw";

const withColumns = (...columns) => withTask({}, { __schema__: { ext: { layout: "vertical" }, columns } });

test.each([
  ["Input", "text"],
  ["textarea", "longText"],
  ["InputNumber", "number"],
  ["DatePicker", "date"],
  ["DateTimePicker", "dateTime"],
])("%s is %s", (component, type) => {
  const ext = { span: 12, required: "1", placeholder: "Fill in" };
  const result = withColumns({ fieldName: "f_x", remark: "Ex", component, dataType: "1", ext });

  expect(result.flow.form).toEqual([{ key: "x", label: "Ex", type, required: true, placeholder: "Fill in" }]);
  expect(result.said).not.toContain("no effect");
});

test("listed options are choices, and a list kept elsewhere is text", () => {
  const options = [{ label: "Choose", value: "" }, { label: "One", value: 1 }, { value: "two" }];
  const result = withColumns(
    { fieldName: "a", component: "Radio", ext: { options } },
    { fieldName: "b", component: "ApiDict", ext: { dictCode: "kinds" } },
  );

  expect(result.flow.form).toEqual([
    {
      key: "a",
      label: "a",
      type: "choice",
      options: [
        { value: "1", label: "One" },
        { value: "two", label: "two" },
      ],
    },
    { key: "b", label: "b", type: "text" },
  ]);
  expect(result.said).toMatch(/"b" is plain text.*"dictCode" has no effect/s);
});

test("the older shape is read, also as JSON text", () => {
  const __schema__ = JSON.stringify({ fields: [{ key: "days", label: "Days", component: "InputNumber" }] });

  expect(withTask({}, { __schema__ }).flow.form).toEqual([{ key: "days", label: "Days", type: "number" }]);
});

test("names that are no keys are changed everywhere, and the change is told", () => {
  const __schema__ = { columns: [{ fieldName: "due_day" }, { fieldName: "due-day" }, { fieldName: "2nd" }] };
  const result = withTask({ field: { "PERMISSION_f_due-day": 3 } }, { __schema__ });

  expect(result.flow.form.map(({ key }) => key)).toEqual(["due_day", "due_day_2", "_2nd"]);
  expect(result.node("review").fields).toEqual({ due_day_2: "hidden" });
  expect(result.said).toContain('"due-day" must be sent as "due_day_2"');
});

test("a field declared twice is refused", () => {
  expect(() => withColumns({ fieldName: "x" }, { fieldName: "f_x" })).toThrow(/"f_x" twice/);
});

test("uploads become attachments, and the start switches add a reason and attachments", () => {
  const __schema__ = { columns: [{ fieldName: "scan", component: "Upload" }] };
  const result = withTask({}, { __schema__, enableApplyReason: true, enableAttachment: 1, enableCcActors: "1" });

  expect(result.flow.form).toMatchObject([
    { key: "scan", type: "attachments" },
    { key: "applyReason", type: "longText" },
    { key: "attachment", type: "attachments" },
  ]);
  expect(result.said).toMatch(/"scan" takes files.*"attachment" takes files.*"copyTo"/s);
});
