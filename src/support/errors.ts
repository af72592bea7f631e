import { getSystemErrorMap } from 'node:util';

/** A mistake in what the user gave. Its message is one line that names the cause and the fix. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A failure that is neither bad input nor a bug of ours, such as a full disk. Its message says it all. */
export class RunError extends Error {
  override name = 'RunError';
}

/** A system call's error in words, such as "no space left on device". */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Undefined if it throws. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
