import type { FileLimits } from "@/server/core/file-limits";

export const spreadsheetTypes = ".csv,.tsv,.txt,.xlsx";

/** A snapshot of a chosen file. `id` is new at each choice, so a corrected file with the same name is read again. */
export interface ChosenFile {
  id: number;
  name: string;
  base64: Promise<string>;
}

export function chosenFile(file: File, limits: FileLimits): ChosenFile {
  const base64 = new Promise<string>((resolve, reject) => {
    if (file.size > limits.megabytes * 2 ** 20) {
      return reject({ reason: "IMPORT_TOO_LARGE", message: `A file may have at most ${limits.megabytes} MB.` });
    }
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  // The failure is shown by the call that awaits the file, which may begin later than it comes.
  base64.catch(() => {});
  return { id: Date.now(), name: file.name, base64 };
}
