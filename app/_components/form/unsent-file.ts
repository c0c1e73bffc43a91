/** Whether a file is still uploading, or has failed to. If so it gets the focus, and then says why the form must wait. */
export function focusUnsentFile(within: ParentNode): boolean {
  const file = within.querySelector<HTMLElement>("[data-uploading]");
  file?.focus();
  return file !== null;
}
