import { Paperclip } from "lucide-react";
import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { downloadUrl } from "@/app/_api/attachments";
import type { Attachment } from "@/server/core/definition/attachment";
import { megabyte } from "@/server/core/definition/limits";

export function FileLink({ file }: { file: Attachment }): ReactNode {
  const format = useFormatter();
  const [amount, unit] =
    file.size < megabyte ? [Math.ceil(file.size / 1024), "kilobyte"] : [file.size / megabyte, "megabyte"];
  return (
    <span className="flex min-w-0 gap-1.5">
      <Paperclip className="mt-0.5 text-muted" />
      <span className="min-w-0">
        <a href={downloadUrl(file)} download className="mr-1.5 text-accent wrap-anywhere hover:underline">
          {file.name}
        </a>
        <span className="inline-block text-xs text-muted">
          {format.number(amount, { style: "unit", unit, maximumFractionDigits: 1 })}
        </span>
      </span>
    </span>
  );
}
