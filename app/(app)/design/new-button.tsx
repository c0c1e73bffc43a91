import { Plus } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_components/button";

/** Loaded when first opened, with the templates and the flow format. */
const NewDialog = dynamic(() => import("./new-dialog").then((dialog) => dialog.NewDialog), { loading: () => null });

export function NewButton(): ReactNode {
  const t = useTranslations("design.new");
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="primary" icon={Plus} onClick={() => setOpen(true)}>
        {t("title")}
      </Button>
      {open && <NewDialog onClose={() => setOpen(false)} />}
    </>
  );
}
