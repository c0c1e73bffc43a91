export { isJeeflow, readContent } from "./content";
export type { Difference, DifferenceCode } from "./differences";
export { type Imported, type ImportOptions, importFlow } from "./import-flow";
export { type Mapping, mappingSchema } from "./mapping";
export type { UnknownName } from "./people";
