// Makes docs/reference/flags.md from the commands' tables of options.
// After a change to one, rewrite it with: npx vitest run test/unit/docs --update
import type { Command } from '../src/commands/command.js';
import { flagOf, helpOf } from '../src/options/option.js';

/** A flag that several commands share is described at the first. */
export function flagsPage(commands: readonly (readonly [name: string, command: Command])[]): string {
  const firstWith = new Map<string, string>();
  const sections = commands.map(([name, { operands, summary, options }]) => {
    const own: string[] = [];
    const shared = new Map<string, string[]>();
    for (const [key, option] of Object.entries(options)) {
      const flag = `\`--${flagOf(key, option)}\``;
      const line = `- ${flag}: ${helpOf(option).replaceAll('*', '\\*')}\n`;
      const first = firstWith.get(line);
      if (first) shared.set(first, [...(shared.get(first) ?? []), flag]);
      else own.push(line);
      firstWith.set(line, first ?? name);
    }
    const others = [...shared].map(([first, flags]) => `- As for [${first}](#${first}): ${flags.join(', ')}.\n`);
    const usage = `go-boom ${name} ${operands}`.trim();
    return `${`## ${name}\n\n\`${usage}\`: ${summary}.\n\n${[...own, ...others].join('')}`.trimEnd()}\n`;
  });
  return ['# Flags\n\nThis page is made from the tables that `--help` reads.\n', ...sections].join('\n');
}
