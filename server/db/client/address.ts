/** The schema that an address names with `?schema=`, as Prisma's addresses do. */
export function schemaIn(url: string): string | undefined {
  return parametersOf(url).get("schema") || undefined;
}

/** For PgBouncer, which passes on no search path. Behind it, the role's own must lead to the schema. */
export function withoutSchema(url: string): string {
  if (schemaIn(url) === undefined) return url;
  const parameters = parametersOf(url);
  parameters.delete("schema");
  return withParameters(url, parameters);
}

/** The address for the `pg` driver, which knows neither Prisma's `schema` nor libpq's `sslrootcert=system`. */
export function driverAddress(url: string): string {
  const searchParams = parametersOf(url);
  const schema = schemaIn(url);
  const usesSystemRoots = searchParams.get("sslrootcert") === "system";
  if (schema === undefined && !usesSystemRoots) return url;

  if (schema !== undefined) {
    // `public` stays on the path, since extensions such as pg_trgm are usually installed there.
    const path = `"${schema.replaceAll('"', '""')}",public`.replace(/[\\\s]/g, "\\$&");
    searchParams.set(
      "options",
      `${searchParams.get("options") ?? process.env.PGOPTIONS ?? ""} -c search_path=${path}`.trim(),
    );
  }
  if (usesSystemRoots) {
    searchParams.delete("sslrootcert");
    searchParams.set("sslmode", "verify-full");
  }
  return withParameters(url, searchParams);
}

// `URL` refuses some addresses that the driver takes, such as `postgresql://ann@/assent?host=/run/postgresql`.
function parametersOf(url: string): URLSearchParams {
  return new URLSearchParams(url.replace(/^[^?]*/, ""));
}

function withParameters(url: string, parameters: URLSearchParams): string {
  return `${url.replace(/\?.*/s, "")}?${parameters}`;
}
