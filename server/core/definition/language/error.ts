/** An expression that cannot be compiled or evaluated. At run time, the message never holds a value. */
export class ExpressionError extends Error {
  override readonly name = "ExpressionError";

  constructor(
    message: string,
    /** Where in the source the fault lies, counted from 0. Absent at run time. */
    readonly position?: number,
  ) {
    super(position === undefined ? message : `${message} (at character ${position + 1})`);
  }
}
