import { createReadStream } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { absolutePath } from '../plugins/find.js';
import { InputError, systemReason } from '../support/errors.js';
import { shortPath } from '../support/paths.js';
import { quoted } from '../support/text.js';
import { decodeText } from '../support/text-file.js';
import { normaliseSpec, specKeyOf } from './normalise.js';
import { type Spec, SpecError } from './option.js';
import { LineError, parseYaml, type Yaml } from './yaml.js';

export interface ExperimentFile {
  /** Its `out` already starts from the working directory. */
  readonly spec: Spec;
  /** The error again, starting with the file and the line that are to blame. */
  locate(error: SpecError): InputError;
}

const MAX_BYTES = 256 * 1024;

export async function readExperimentFile(path: string): Promise<ExperimentFile> {
  // The validation calls a key by its flag.
  const at = (line: number, { message }: Error): InputError =>
    new InputError(`${quoted(path).slice(1, -1)}:${line}: ${message.replace(/^--/, '')}`);
  let yaml: Yaml;
  const locate = (error: SpecError): InputError => {
    const [key, ...rest] = error.path;
    const spellings = Object.keys(Object(yaml.value));
    const spelling = spellings.includes(String(key)) ? key : spellings.find((name) => specKeyOf(name) === key);
    return at(yaml.lineOf([spelling ?? '', ...rest]), error);
  };
  try {
    yaml = parseYaml(mend(plainText(await bytesOf(path))));
    const spec = normaliseSpec(yaml.value);
    // An empty `out` is left for the validation to refuse.
    const out = typeof spec.out === 'string' &&
      spec.out.trim() && { out: shortPath(absolutePath(spec.out, dirname(path))) };
    return { spec: { ...spec, ...out }, locate };
  } catch (error) {
    throw error instanceof LineError ? at(error.line, error) : error instanceof SpecError ? locate(error) : error;
  }
}

async function bytesOf(path: string): Promise<Buffer> {
  // Reads one byte past the limit, and does not ask for the size, which a pipe lacks.
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES })).catch((error) => {
    throw new InputError(`Cannot read ${quoted(path)}: ${systemReason(error)}. Name a YAML or JSON file.`);
  });
  if (bytes.length <= MAX_BYTES) return bytes;
  throw new InputError(`${quoted(path)} is too large: an experiment file may have at most ${MAX_BYTES / 1024} KiB.`);
}

function plainText(bytes: Buffer): string {
  const text = decodeText(bytes);
  const control = text.search(/[^\P{Cc}\t\n]/u);
  if (control < 0) return text;
  const line = text.slice(0, control).split('\n').length;
  throw new LineError('This is not plain text. Save the experiment as YAML or JSON, in UTF-8.', line);
}

/** Undoes slips that have only one meaning, and that YAML would refuse or misread. Lines keep their numbers. */
function mend(text: string): string {
  const mended = text
    // Text copied from a web page is often indented with no-break spaces, which YAML takes for letters.
    .replace(/^[ \u00a0]*(?:(?:-|[\w-]+:)[ \u00a0]+)?/gm, (start) => start.replaceAll('\u00a0', ' '))
    // The second space in `field: monte-carlo: samples=4`.
    .replace(/^((?:field|strateg(?:y|ies)|variants?): +[^\s"'[{#:]+:) +(?=[\w-]+=)/gim, '$1');
  const withoutComments = mended.replace(/^[ \t]*\/\/.*$/gm, '');
  return withoutComments.trimStart().startsWith('{') ? withoutComments : mended;
}
