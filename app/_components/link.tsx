import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/**
 * Pages depend on the reader's cookies, so prefetching one yields nothing that Next can keep. It would cost two
 * server renders for each link in view, which queue ahead of the page's own data.
 */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
