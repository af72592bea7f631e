import { InputError, RunError } from '../support/errors.js';
import { URL_VARIABLE } from '../support/machine.js';
import { shellWord } from '../support/shell.js';

const USUAL_PORT = 6379;

/** Where a Redis server is. The password is private, so that printing or storing an address cannot show it. */
export class RedisAddress {
  readonly host: string;
  readonly port: number;
  readonly database: number;
  readonly secure: boolean;
  /** The URL without its user and password. */
  readonly shown: string;
  /** `--redis` as a printed command has it. */
  readonly flag: string;
  readonly #username: string;
  readonly #password: string;

  /** An empty text stands for the environment's URL. No error repeats the text, which may hold a password. */
  constructor(given: string) {
    const fromEnvironment = given.trim() === '';
    const text = (fromEnvironment ? (process.env[URL_VARIABLE] ?? '') : given).trim();
    if (text === '') throw new InputError(`--redis needs a URL. Write --redis redis://HOST, or set ${URL_VARIABLE}.`);
    const url = parseUrl(text);
    if (!url) {
      const source = fromEnvironment ? URL_VARIABLE : '--redis';
      const form = 'redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS';
      throw new InputError(`${source} must be ${form}. In a password, write / ? # % as %2F %3F %23 %25.`);
    }
    this.host = url.hostname.replace(/^\[|\]$/g, '');
    this.port = Number(url.port || USUAL_PORT);
    this.database = Number(url.pathname.slice(1));
    this.secure = url.protocol === 'rediss:';
    // As for redis-cli, a single word before the @ is the password.
    this.#username = url.password ? decodeURIComponent(url.username) : '';
    this.#password = decodeURIComponent(url.password || url.username);
    const place = `${url.hostname}:${this.port}${this.database ? `/${this.database}` : ''}`;
    this.shown = `${url.protocol}//${place}`;
    const login = this.#password ? `${url.password && url.username}:PASSWORD@` : '';
    this.flag = fromEnvironment && login ? '--redis' : `--redis ${shellWord(`${url.protocol}//${login}${place}`)}`;
  }

  login(): { username?: string; password?: string } {
    return { username: this.#username || undefined, password: this.#password || undefined };
  }

  /** A server may quote the command that it refuses. */
  withoutPassword(text: string): string {
    return this.#password ? text.replaceAll(this.#password, '***') : text;
  }
}

function parseUrl(text: string): URL | undefined {
  try {
    const url = new URL(/^[\w.-]+:\d+$/.test(text) ? `redis://${text}` : text);
    decodeURIComponent(`${url.username} ${url.password}`);
    const isPlain = /^\/?\d{0,5}$/.test(url.pathname) && !url.search && !url.hash;
    return /^rediss?:$/.test(url.protocol) && url.hostname && isPlain ? url : undefined;
  } catch {
    return undefined;
  }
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
