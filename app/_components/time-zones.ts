import type { Option } from "./controls";

/** Every time zone that the browser knows, and the one in use even if it does not. */
export function zoneOptions(current = "UTC"): Option[] {
  const zones = new Set(["UTC", ...Intl.supportedValuesOf("timeZone"), current]);
  return [...zones].map((value) => ({ value, label: value.replaceAll("_", " ") }));
}
