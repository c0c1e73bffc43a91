/** The form in which names are compared. */
export function fold(name: string): string {
  return name.toLowerCase();
}
