import { Status } from "./constants.g.js";

/** A call failed. It has changed nothing, unless `status` is `Status.Panic`. */
export class FootholdError extends Error {
  override readonly name = "FootholdError";

  constructor(
    /** What kind of failure it is. */
    readonly status: Status,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function invalid(message: string): FootholdError {
  return new FootholdError(Status.InvalidArgument, message);
}
