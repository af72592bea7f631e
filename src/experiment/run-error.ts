/** A failure that is neither bad input nor a bug of ours, such as a full disk. Its message says it all. */
export class RunError extends Error {
  override name = 'RunError';
}

/** A failure of Redis or of a worker, after which the run can be resumed. */
export class RemoteError extends RunError {
  constructor(
    message: string,
    readonly redisFlag: string,
  ) {
    super(message);
  }
}
