import { hash } from 'node:crypto';

/** A page may run its own script, and load nothing. */
export function contentPolicy(script: string): string {
  return `default-src 'none'; script-src 'sha256-${hash('sha256', script, 'base64')}'; style-src 'unsafe-inline'; img-src data:`;
}
