import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type DemoPerson, enter, postAuth } from "../_api/sign-in";
import { Avatar } from "./avatar";
import { Badge } from "./badge";
import { ErrorNotice } from "./notice";

export function DemoPeople({ people }: { people: DemoPerson[] }): ReactNode {
  const t = useTranslations("common");
  const signIn = useMutation({
    mutationFn: (username: string) => postAuth("demo/sign-in", { username }),
    onSuccess: () => enter("/"),
  });
  return (
    <>
      <ul className="-mx-2 max-h-[55dvh] overflow-y-auto p-0.5">
        {people.map(({ username, name, department, access }) => (
          <li key={username}>
            <button
              type="button"
              className="flex w-full items-center gap-2 rounded-md px-2 py-1.5 text-left hover:bg-tint"
              onClick={() => signIn.mutate(username)}
            >
              <Avatar name={name} />
              <span className="font-medium whitespace-nowrap">{name}</span>
              <span className="flex-1 truncate text-xs text-muted">{department}</span>
              {access !== "member" && <Badge>{t(`access.${access}`)}</Badge>}
            </button>
          </li>
        ))}
      </ul>
      <ErrorNotice error={signIn.error} />
    </>
  );
}
