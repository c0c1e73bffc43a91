import { Upload } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  title: string;
  hint: string;
  accept: string;
  /** Also called when the same file is chosen again, since it may have been corrected. */
  onChoose: (file: File) => void;
}

/**
 * A file chooser. The native input is invisible, since its text is in the browser's language, but covers the box to
 * take clicks, keys and drops.
 */
export function FileDrop({ title, hint, accept, onChoose }: Props): ReactNode {
  return (
    <label className="relative flex items-center gap-3 rounded-lg border border-dashed border-edge p-4 outline-accent hover:bg-tint has-focus-visible:outline-2">
      <Upload className="text-accent" />
      <span className="min-w-0">
        <span className="block font-medium">{title}</span>
        <span className="text-xs text-muted">{hint}</span>
      </span>
      <input
        type="file"
        title=""
        accept={accept}
        className="absolute inset-0 w-full cursor-pointer opacity-0"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) onChoose(file);
          target.value = "";
        }}
      />
    </label>
  );
}
