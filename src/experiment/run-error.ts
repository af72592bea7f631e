/** A failure that is neither bad input nor a bug of ours, such as a full disk. Its message says it all. */
export class RunError extends Error {
  override name = 'RunError';
}
