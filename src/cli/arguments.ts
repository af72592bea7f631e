import yargs, { type Argv } from 'yargs';
import { type Command, GROUPS } from '../commands/command.js';
import { flagOf, helpOf, type Option, type Spec } from '../options/option.js';
import { InputError } from '../support/errors.js';
import { findName, matchName, nearestName } from '../support/names.js';
import { builtModules, importBuilt, PACKAGE_VERSION } from '../support/paths.js';
import { quoted } from '../support/text.js';

declare module 'yargs' {
  // Missing from @types/yargs.
  interface Argv<T> {
    usageConfiguration(configuration: { 'hide-types': boolean }): this;
  }
}

interface Arguments {
  readonly operands: string[];
  readonly spec: Spec;
}
type NamedCommand = Command & { readonly name: string };

const HELP_FLAGS = ['--help', '-h'];
const NAME_WIDTH = 12;

const loadCommand = async (name: string): Promise<NamedCommand> => ({
  ...(await importBuilt<Command>('commands', name)),
  name,
});

/** What the command line asks for: a text to print, or a command to run. */
export async function readArguments(words: string[]): Promise<string | (Arguments & { command: Command })> {
  const [first = 'help', ...rest] = words;
  if (first === '--version' || first === '-v') return PACKAGE_VERSION;
  const wantsHelp = first === 'help' || HELP_FLAGS.includes(first);
  const name = wantsHelp ? rest[0] : first;
  const names = builtModules('commands');
  if (name === undefined || (wantsHelp && name.startsWith('-')))
    return overview(await Promise.all(names.map(loadCommand)));
  if (name.startsWith('-')) throw new InputError(`Put a command before ${quoted(name)}: ${names.join(', ')}.`);
  const command = await loadCommand(matchName(name, names, 'command'));
  const flagWords = rest.includes('--') ? rest.slice(0, rest.indexOf('--')) : rest;
  if (wantsHelp || flagWords.some((word) => HELP_FLAGS.includes(word))) return parserOf(command).getHelp();
  return { command, ...parse(rest, command) };
}

/** Without blank lines between the groups, it fits 24 rows. */
function overview(commands: readonly NamedCommand[]): string {
  return [
    'go-boom COMMAND: simulates the card game Go Boom, to research its strategy.',
    ...GROUPS.flatMap((heading) => [
      `${heading}:`,
      ...commands
        .filter(({ group }) => group === heading)
        .map(({ name, summary }) => `  ${name.padEnd(NAME_WIDTH)}${summary}`),
    ]),
    'Start with: go-boom tournament random greedy-shed monte-carlo',
    '"go-boom COMMAND --help" shows flags and examples. See also --version.',
  ].join('\n');
}

function flagsOf({ options }: Command): Record<string, Option & { key: string }> {
  return Object.fromEntries(Object.entries(options).map(([key, option]) => [flagOf(key, option), { ...option, key }]));
}

function parserOf(command: NamedCommand): Argv {
  const { name, operands, summary, examples } = command;
  const parser = yargs()
    .scriptName('go-boom')
    .locale('en')
    .help(false)
    .fail(false)
    .version(false)
    .wrap(Math.min(process.stdout.columns || 120, 120))
    .usage(`go-boom ${name} ${operands}\n\n${summary}`)
    .parserConfiguration({
      'boolean-negation': false,
      'camel-case-expansion': false,
      'nargs-eats-options': true,
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'populate--': true,
      'unknown-options-as-args': true,
    })
    .usageConfiguration({ 'hide-types': true });
  for (const [flag, option] of Object.entries(flagsOf(command))) {
    const describe = helpOf(option);
    parser.option(
      flag,
      option.kind === 'switch' ? { describe, type: 'boolean' } : { describe, type: 'string', nargs: 1 },
    );
  }
  return parser.epilogue(examplesText(examples));
}

/** yargs would wrap a long example in its column, where it could not be pasted. */
function examplesText(examples: Command['examples']): string {
  return `Examples:\n${examples.map(([command, purpose]) => `  # ${purpose}\n  ${command}`).join('\n')}`;
}

/** Words that are no flag of the command come back among the operands, so that `-1=random` is a labelled strategy. */
function parse(words: string[], command: NamedCommand): Arguments {
  const { _: others, '--': literal = [], ...parsed } = parserOf(command).parseSync(respelt(words, command));
  const unknown = others.map(String).find((word) => /^--.|^-[^=]+$/.test(word));
  if (unknown !== undefined) throw unknownFlag(unknown.split('=')[0], command);
  const operands = [...others, ...(literal as string[])].map(String);
  checkOperands(operands, command);
  const given = Object.entries(flagsOf(command)).filter(([name]) => parsed[name] !== undefined);
  const flags = given.map(([name, { kind, key }]) => {
    if (kind === 'text' && Array.isArray(parsed[name])) throw new InputError(`--${name} is given twice. Keep one.`);
    return [key, kind === 'list' ? [parsed[name]].flat() : parsed[name]];
  });
  return { operands, spec: Object.fromEntries(flags) };
}

/** Gives each flag its usual spelling, and its value as a word of its own: yargs would strip the quotes in `--seed='a'`. */
function respelt(words: string[], command: Command): string[] {
  const flags = flagsOf(command);
  const flagIn = (word: string): string | undefined =>
    word.startsWith('-') && /^--|^[^=]+$/.test(word) ? findName(word.split('=')[0], Object.keys(flags)) : undefined;
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  let valueAt = -1;
  let open: string | undefined;
  return words.flatMap((word, index) => {
    const name = index < end && index !== valueAt ? flagIn(word) : undefined;
    const isFurther = open && index < end && index !== valueAt && !word.startsWith('-');
    if (name === undefined) return isFurther ? [`--${open}`, word] : word;
    const { kind, valueOptional, takesSeveral, description } = flags[name];
    open = takesSeveral ? name : undefined;
    const attached = word.includes('=') ? word.slice(word.indexOf('=') + 1) : undefined;
    if (kind === 'switch') return `--${name}=${matchName(attached ?? 'true', ['true', 'false'], `--${name} value`)}`;
    if (attached !== undefined) return [`--${name}`, attached];
    const next = words[index + 1];
    if (index + 1 < end && !(flagIn(next) && (valueOptional || next.startsWith('--')))) {
      valueAt = index + 1;
      return `--${name}`;
    }
    if (valueOptional) return [`--${name}`, ''];
    throw new InputError(`--${name} needs a value. ${description}`);
  });
}

function unknownFlag(spelling: string, command: NamedCommand): InputError {
  const nearest = nearestName(spelling, Object.keys(flagsOf(command)));
  const fix = nearest ? `Did you mean --${nearest}?` : `"go-boom ${command.name} --help" lists its flags.`;
  return new InputError(`Unknown flag ${quoted(spelling)} for ${command.name}. ${fix}`);
}

function checkOperands(operands: string[], { name, operands: usage, examples }: NamedCommand): void {
  const count = usage.split(' ').filter(Boolean).length;
  const [min, max] = [usage.startsWith('[') ? 0 : count, usage.includes('...') ? Infinity : count];
  if (operands.length >= min && operands.length <= max) return;
  const problem =
    operands.length > max ? `${quoted(operands[max])} is one argument too many` : 'An argument is missing';
  const example = examples.length > 0 ? `, as in: ${examples[0][0]}` : '';
  throw new InputError(`${problem}. Write "${`go-boom ${name} ${usage}`.trim()}"${example}`);
}
