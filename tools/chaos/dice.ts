import { createHash } from "node:crypto";

/** A number from 0 up to 1 that depends only on the seed and on what is being decided. */
export type Dice = (question: string) => number;

export function diceFor(seed: number): Dice {
  return (question) => createHash("sha256").update(`${seed} ${question}`).digest().readUInt32BE() / 2 ** 32;
}
