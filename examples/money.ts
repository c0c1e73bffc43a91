import { z } from "zod";

/** Assent sends money as a decimal string, which PostgreSQL's numeric takes exactly. */
export const money = z.string().regex(/^\d{1,12}(\.\d{1,2})?$/, "must be an amount such as 12.50");
