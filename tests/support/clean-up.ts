const steps: (() => unknown)[] = [];

/** Runs `step` after the last test of the file that is running. */
export function afterFile(step: () => unknown): void {
  steps.push(step);
}

/** The latest step runs first, since what was opened later may depend on what was opened before. */
export async function cleanUpFile(): Promise<void> {
  for (const step of steps.splice(0).reverse()) await step();
}
