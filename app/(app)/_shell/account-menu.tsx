import { useMutation, useQuery } from "@tanstack/react-query";
import { ChevronsUpDown, KeyRound, LogOut, UsersRound } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useMe } from "@/app/_api/me";
import { demoPeople, enter, postAuth } from "@/app/_api/sign-in";
import { Avatar } from "@/app/_components/avatar";
import { Input, Labelled } from "@/app/_components/controls";
import { DemoPeople } from "@/app/_components/demo-people";
import { Dialog, FormDialog } from "@/app/_components/dialog";
import { Menu, MenuItem } from "@/app/_components/menu";
import { NewPassword } from "@/app/_components/new-password";
import { ErrorNotice } from "@/app/_components/notice";
import { PreferenceItems } from "@/app/_components/preference-items";
import { toast } from "@/app/_components/toasts";

const rowStyle = "flex h-9 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-tint";

export function AccountMenu(): ReactNode {
  const t = useTranslations("entry");
  const me = useMe();
  const { data: people = [] } = useQuery({ ...demoPeople, enabled: me.demo });
  const [dialog, setDialog] = useState<"password" | "demo">();
  const signOut = useMutation({ mutationFn: () => postAuth("sign-out", {}), onSuccess: () => enter("/sign-in") });
  const close = (): void => setDialog(undefined);
  return (
    <div>
      <ErrorNotice error={signOut.error} />
      {me.demo && (
        <button type="button" className={`${rowStyle} font-medium text-accent`} onClick={() => setDialog("demo")}>
          <UsersRound className="mx-1" />
          {t("signInAs")}
        </button>
      )}
      <Menu
        trigger={
          <button type="button" className={rowStyle}>
            <Avatar name={me.name} />
            <span className="flex-1 truncate font-medium">{me.name}</span>
            <ChevronsUpDown className="text-muted" />
          </button>
        }
      >
        <PreferenceItems />
        {!me.demo && (
          <MenuItem icon={KeyRound} onClick={() => setDialog("password")}>
            {t("changePassword")}
          </MenuItem>
        )}
        <MenuItem icon={LogOut} onClick={() => signOut.mutate()}>
          {t("signOut")}
        </MenuItem>
      </Menu>
      {dialog === "password" && <ChangePassword onClose={close} />}
      {dialog === "demo" && (
        <Dialog title={t("signInAs")} onClose={close}>
          <DemoPeople people={people} />
        </Dialog>
      )}
    </div>
  );
}

function ChangePassword({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations("entry");
  const [currentPassword, setCurrent] = useState("");
  const [newPassword, setNew] = useState("");
  const change = useMutation({
    mutationFn: () => postAuth("change-password", { currentPassword, newPassword }),
    onSuccess() {
      toast(t("passwordChanged"));
      onClose();
    },
  });
  return (
    <FormDialog title={t("changePassword")} intent={change} onSubmit={change.mutate} onClose={onClose}>
      <Labelled label={t("currentPassword")}>
        <Input required type="password" autoComplete="current-password" value={currentPassword} onChange={setCurrent} />
      </Labelled>
      <NewPassword value={newPassword} onChange={setNew} />
    </FormDialog>
  );
}
