import { LRUCache } from "lru-cache";
import { memoised } from "../../../core/definition/memo";
import type { ApiKey, PrismaClient } from "../../../db/generated/client";
import { maxAgeMs } from "../../../runtime/directory/cache";
import type { Runtime } from "../../../runtime/transaction/runtime";

/** Lets a scanner for leaked secrets know a key when it sees one. */
export const keyPrefix = "assent_";
const lastUseEveryMs = 60_000;

/** A key in steady use costs one read every two seconds and one write a minute, however many calls it makes. */
export class KeyCache {
  private readonly keys = new LRUCache<string, ApiKey>({
    max: 10_000,
    ttl: maxAgeMs,
    ignoreFetchAbort: true,
    fetchMethod: (keyHash) => this.read(keyHash),
  });

  constructor(
    private readonly db: PrismaClient,
    private readonly now: () => number,
  ) {}

  /** The key with this hash, unless it has expired, or was revoked more than two seconds ago. */
  async find(keyHash: string): Promise<ApiKey | undefined> {
    const key = await this.keys.fetch(keyHash);
    return key && !this.hasExpired(key) ? key : undefined;
  }

  expire(): void {
    this.keys.clear();
  }

  private async read(keyHash: string): Promise<ApiKey | undefined> {
    const key = await this.db.apiKey.findUnique({ where: { keyHash, revokedAt: null } });
    if (!key || this.hasExpired(key)) return undefined;
    if (this.now() - (key.lastUsedAt?.getTime() ?? 0) >= lastUseEveryMs) {
      await this.db.apiKey.updateMany({ where: { keyHash }, data: { lastUsedAt: new Date(this.now()) } });
    }
    return key;
  }

  private hasExpired({ expiresAt }: ApiKey): boolean {
    return expiresAt !== null && expiresAt.getTime() <= this.now();
  }
}

/** The one cache of each Assent. */
export const keyCacheOf = memoised(({ db, now }: Runtime) => new KeyCache(db, now));
