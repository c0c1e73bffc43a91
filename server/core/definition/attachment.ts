import { z } from "zod";
import type { Field } from "./field";
import { limits } from "./limits";
import { isStorableText } from "./plain-json";

export const attachmentId = z.uuid().lowercase();

/** How a form refers to an uploaded file. The server checks the id, name and size against the stored upload. */
export const attachmentSchema = z.strictObject({
  id: attachmentId,
  name: z.string().min(1).max(limits.fileNameLength).refine(isStorableText),
  size: z.int().min(1),
});

export type Attachment = z.infer<typeof attachmentSchema>;
export type AttachmentsField = Extract<Field, { type: "attachments" }>;
