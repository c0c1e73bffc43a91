import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useNames } from "@/app/_api/names";
import { Button } from "@/app/_components/button";

const shownAtFirst = 20;
const namesPerCall = 200;

/** The people whom a finding is about: the first few, and on request all of them. */
export function PeopleList({ usernames }: { usernames: string[] }): ReactNode {
  const t = useTranslations("rehearsal");
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? usernames : usernames.slice(0, shownAtFirst);
  const parts = Array.from({ length: Math.ceil(shown.length / namesPerCall) }, (_, part) =>
    shown.slice(part * namesPerCall, (part + 1) * namesPerCall),
  );
  return (
    <>
      <p className="mt-1 text-muted">
        {parts.map((part, place) => (
          <Names key={part[0]} usernames={part} follows={place > 0} />
        ))}
      </p>
      {usernames.length > shownAtFirst && (
        <Button
          look="quiet"
          className="relative -ml-2.5"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {t(showsAll ? "showFewer" : "showAll", { count: usernames.length })}
        </Button>
      )}
    </>
  );
}

function Names({ usernames, follows }: { usernames: string[]; follows: boolean }): ReactNode {
  const separator = useTranslations("rehearsal")("separator");
  return (follows ? separator : "") + usernames.map(useNames(usernames)).join(separator);
}
