import { basename } from 'node:path';
import { isPythonFile } from '../../plugins/folder.js';
import { newStrategyFile } from '../../store/strategy-file.js';
import { writeFiles } from '../../store/write.js';
import { defineCommand } from '../command.js';
import { moduleTemplate, pythonTemplate } from './templates.js';

export default defineCommand({
  group: 'Write and improve a strategy',
  summary: 'Write a strategy to start from, as strategies/NAME.ts or NAME.py',
  operands: 'NAME',
  options: {},
  examples: [
    ['go-boom new my-bot', 'Start a strategy of your own'],
    ['go-boom new my_bot.py', 'Start one in Python'],
  ],
  async run({ operands: [text] }) {
    const isPython = isPythonFile(text);
    const { name, path } = newStrategyFile(text, isPython ? '.py' : '.ts');
    writeFiles(new Map([[path, (isPython ? pythonTemplate : moduleTemplate)(name)]]), { replaces: false });
    const next = `  go-boom check ${name}\n  go-boom duel ${name} greedy-shed\n`;
    return { text: () => `Wrote strategies/${basename(path)}. Edit it, then try it:\n${next}` };
  },
});
