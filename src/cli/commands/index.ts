import type { CommandGroups } from '../command.js';
import { adviseCommand } from './advise.js';
import { analyzeCommand } from './analyze.js';
import { checkCommand } from './check.js';
import { compareCommand } from './compare.js';
import { duelCommand } from './duel.js';
import { listCommand } from './list.js';
import { newCommand } from './new.js';
import { playCommand } from './play.js';
import { replayCommand } from './replay.js';
import { reportCommand } from './report.js';
import { resumeCommand } from './resume.js';
import { runCommand } from './run.js';
import { tournamentCommand } from './tournament.js';
import { trainCommand } from './train.js';
import { tuneCommand } from './tune.js';
import { workerCommand } from './worker.js';

/** By what a user wants to do, in the order of `--help`. */
export const COMMAND_GROUPS: CommandGroups = {
  'Compare strategies and rules': [tournamentCommand, duelCommand, compareCommand, runCommand, listCommand],
  'Write and improve a strategy': [newCommand, checkCommand, analyzeCommand, replayCommand, tuneCommand, trainCommand],
  'Play yourself': [playCommand, adviseCommand],
  'Manage runs': [resumeCommand, reportCommand, workerCommand],
};
