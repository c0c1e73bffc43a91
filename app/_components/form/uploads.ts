import { useTranslations } from "next-intl";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { uploadFile } from "@/app/_api/attachments";
import { useErrorText } from "@/app/_i18n/error-text";
import type { Attachment } from "@/server/core/definition/attachment";
import { megabyte } from "@/server/core/definition/limits";

/** A file on its way into the form, or with `problem`, one that did not get there. */
export interface Upload {
  number: number;
  name: string;
  share: number;
  problem?: string;
  /** Present if the upload failed, and the file itself is acceptable. */
  retry?(): void;
  cancel(): void;
}

interface Destination {
  files: Attachment[];
  maxFiles: number;
  maxMb: number;
  onChange: (files: Attachment[]) => void;
}

export function useUploads(destination: Destination): [uploads: Upload[], add: (chosen: File[]) => void] {
  const t = useTranslations();
  const errorText = useErrorText();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const count = useRef(0);
  // An upload must finish with the latest props, since the form may have been edited while it ran.
  const latest = useRef({ ...destination, uploads });
  useLayoutEffect(() => {
    latest.current = { ...destination, uploads };
  });
  useEffect(
    () => () => {
      for (const upload of latest.current.uploads) upload.cancel();
    },
    [],
  );

  function problemOf({ size }: File, room: number): string | undefined {
    const { maxFiles, maxMb } = destination;
    if (size === 0) return t("form.emptyFile");
    if (size > maxMb * megabyte) return t("formProblems.fileTooLarge", { max: maxMb });
    return room > 0 ? undefined : t("formProblems.tooManyFiles", { max: maxFiles });
  }

  function begin(file: File, problem: string | undefined): Upload {
    const number = count.current++;
    const controller = new AbortController();
    const change = (part: Partial<Upload>): void =>
      setUploads((all) => all.map((each) => (each.number === number ? { ...each, ...part } : each)));

    function cancel(): void {
      controller.abort();
      setUploads((all) => all.filter((each) => each.number !== number));
    }

    function arrive(attachment: Attachment): void {
      // Render synchronously, so that the next upload to finish is added to a list that includes this one.
      flushSync(() => {
        cancel();
        latest.current.onChange([...latest.current.files, attachment]);
      });
    }

    function send(): void {
      uploadFile(file, controller.signal, (share) => change({ share })).then(arrive, (error) =>
        change({ problem: errorText(error), retry }),
      );
    }

    function retry(): void {
      change({ share: 0, problem: undefined, retry: undefined });
      send();
    }

    if (!problem) send();
    return { number, name: file.name, share: 0, problem, cancel };
  }

  function add(chosen: File[]): void {
    // A failed upload stays until it is retried, removed or chosen again, so that it cannot be overlooked.
    const kept = uploads.filter(
      ({ name, problem, retry }) => !problem || (retry && !chosen.some((file) => file.name === name)),
    );
    let room = destination.maxFiles - destination.files.length - kept.length;
    const begun = chosen.map((file) => {
      const problem = problemOf(file, room);
      if (!problem) room--;
      return begin(file, problem);
    });
    setUploads([...kept, ...begun]);
  }

  return [uploads, add];
}
