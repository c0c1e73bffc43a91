/** What people call a request, such as PUR-42. It takes no counter of its own, which starts would queue for. */
export function numberOf(flowName: string, id: string): string {
  const words = (flowName.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["R"]).map((word) => [...word]);
  const letters = words.length > 1 ? words.slice(0, 4).map(([initial]) => initial) : words.flat().slice(0, 3);
  return `${letters.join("").toUpperCase()}-${id}`;
}
