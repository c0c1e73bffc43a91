import { buildScreens, buildServer, generateClient } from "../tools/scripts/build";

/** Builds once, where each worker's first launch would otherwise do so at the same time. */
export default function build(): Promise<void> {
  return generateClient().then(buildServer).then(buildScreens);
}
