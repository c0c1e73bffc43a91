"use client";

import { useQuery } from "@tanstack/react-query";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/app/_api/trpc";
import { Loaded } from "@/app/_components/states";
import { Designer } from "@/app/_designer/draft/designer";
import { editableFlow } from "@/app/_designer/draft/read";
import { blankFlow } from "@/app/_designer/editing/draft";

export default function DesignerPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  // Read once for each visit. From then on the designer holds the newest copy.
  const query = useQuery({
    queryKey: ["openDraft", id],
    gcTime: 0,
    staleTime: "static",
    async queryFn() {
      const { name, title, revision, content, baseId, mayChange } = await api.processDesign.detail.query({ id });
      const flow = content === null ? blankFlow(name, title) : await editableFlow({ content });
      return { id, revision, flow, baseId, mayChange };
    },
  });
  return <Loaded query={query}>{(opened) => <Designer key={id} {...opened} />}</Loaded>;
}
