import type { Prisma, PrismaClient } from "../generated/client";

type Handle = Prisma.TransactionClient;

/**
 * Prisma builds each transaction a handle with a member for every model. That costs up to a tenth of an ordinary action,
 * which never touches the handle, so this defers the building to its first use.
 *
 * It is Assent's one use of a private Prisma method. `assumptions.db.test.ts` fails if an upgrade changes that method.
 */
export function withLazyHandles(prisma: PrismaClient): PrismaClient {
  const { _createItxClient: build } = prisma as unknown as { _createItxClient(...args: unknown[]): Handle };
  return Object.assign(prisma, {
    _createItxClient(...args: unknown[]): Handle {
      let handle: Handle | undefined;
      return new Proxy({} as Handle, {
        get: (_, key) => {
          handle ??= build.apply(this, args);
          const member: unknown = Reflect.get(handle, key);
          return typeof member === "function" ? member.bind(handle) : member;
        },
      });
    },
  });
}
