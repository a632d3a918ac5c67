/** Bad input. */
export class PuzzleError extends Error {
  name = "PuzzleError";

  /** @param {{ message: string, field: string, line?: number, column?: number }} refusal */
  constructor({ message, field, line, column }) {
    super(message.replace("`size_line`", "`sizeLine`"));
    /** The field or option that is at fault. */
    this.field = field;
    /** The place of the mistake, if that field is a text. */
    this.line = line;
    this.column = column;
  }
}
