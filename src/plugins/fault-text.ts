// The one place where a fault becomes words.

import { cardsText } from '../engine/cards.js';
import { type Fault, isLoadFault, type Phase, type Position } from '../player/fault.js';
import { shortPath } from '../support/paths.js';
import { oneLine } from '../support/text.js';
import type { StrategySource } from './strategy-ref.js';
import { isPythonFile } from './strategy-ref.js';

const SUBJECTS: Readonly<Record<Phase, string>> = {
  module: 'loading it',
  setup: 'its setup',
  memory: 'its memory',
  choose: 'its choose',
  onRoundEnd: 'its onRoundEnd',
  onGameEnd: 'its onGameEnd',
  teardown: 'its teardown',
  background: 'a promise or a timer that it left running',
};

/** Such as "threw TypeError: no idea". */
export function faultPredicate({ kind, detail }: Fault): string {
  const predicates = {
    illegal: `returned ${detail}`,
    threw: `threw ${detail}`,
    exited: `called process.exit(${detail})`,
    timeout: `did not return within ${detail} s (see --move-timeout)`,
    crash: detail,
    load: detail,
    limit: detail,
    ended: detail,
    endless: detail,
  };
  return oneLine(predicates[kind]).trim();
}

/** Such as "its choose threw TypeError: no idea". */
export function faultClause(fault: Fault): string {
  const subject = fault.phase ? SUBJECTS[fault.phase] : 'it';
  const isPython = /\.py:\d+$/i.test(fault.location ?? '');
  return `${isPython ? subject.replace(/[A-Z]/g, '_$&').toLowerCase() : subject} ${faultPredicate(fault)}`;
}

/** What a program's silence most often means. A Python file's answers are written for it. */
export function silenceHint({ kind }: Fault, source: StrategySource): string | undefined {
  const isOwnProtocol = source.kind === 'program' && !isPythonFile(source.path);
  return kind === 'timeout' && isOwnProtocol ? 'End each answer with a line break, and flush the output.' : undefined;
}

function faultSentence(fault: Fault, source: StrategySource): string {
  const { kind, phase, detail } = fault;
  if (kind === 'load') return faultPredicate(fault);
  const hint = silenceHint(fault, source);
  if (phase === 'module' && hint) return `It did not answer hello within ${detail} s (see --move-timeout). ${hint}`;
  if (phase === 'module' && (kind === 'illegal' || kind === 'ended')) return `It ${faultPredicate(fault)}`;
  if (phase === 'module' && kind === 'exited') return 'It calls process.exit while loading. Remove the call.';
  if (phase === 'module' && kind === 'timeout') {
    const cause = source.kind === 'program' ? 'a slow import' : 'a promise that never settles';
    return `It was still loading after ${detail} s. Look for an endless loop or ${cause}, or raise --move-timeout.`;
  }
  return faultClause(fault).replace(/^./, (letter) => letter.toUpperCase()) + (hint ? `. ${hint}` : '');
}

/** The plugin's line if that is known, else its file. */
function faultLocation({ location }: Fault, source: StrategySource): string | undefined {
  return location ?? (source.kind === 'built-in' ? undefined : shortPath(source.path));
}

/** One line, which starts with the plugin's file and line. */
export function faultLine(fault: Fault, source: StrategySource): string {
  const location = faultLocation(fault, source);
  return `${location ? `${location}: ` : ''}${faultSentence(fault, source)}`;
}

/** Such as "seat 1, round 0; hand 8C 4D 5D; legal 4D 5D". */
export function positionLine({ seat, round, hand, legal }: Position, phase: Phase | undefined): string {
  const cards = hand.length > 0 ? `; hand ${cardsText(hand)}; legal ${cardsText(legal)}` : '';
  return `seat ${seat}, ${momentText(round, phase)}${cards}`;
}

function momentText(round: number, phase: Phase | undefined): string {
  if (phase === 'memory') return 'before the first round';
  return phase === 'onGameEnd' ? 'after the game' : `${phase === 'onRoundEnd' ? 'after ' : ''}round ${round}`;
}

/** All that is known, in several lines. `table` is such as "standard, 4 players". */
export function faultReport(fault: Fault, label: string, source: StrategySource, table: string): string {
  if (isLoadFault(fault)) return `${label} did not load. ${faultLine(fault, source)}`;
  const lines = [`${label} is at fault: ${faultClause(fault)}`];
  if (fault.position) {
    const { game, seat, round, hand, legal } = fault.position;
    lines.push(`  where:  game ${game} (${table}), seat ${seat}, ${momentText(round, fault.phase)}`);
    if (hand.length > 0) lines.push(`  hand:   ${cardsText(hand)}`, `  legal:  ${cardsText(legal)}`);
  }
  const location = faultLocation(fault, source);
  if (location) lines.push(`  code:   ${location}`);
  const hint = silenceHint(fault, source);
  if (hint) lines.push(`  hint:   ${hint}`);
  return lines.join('\n');
}

/** For a fault that could not be laid on any one strategy. */
export function unownedFaultText(fault: Fault): string {
  const hint =
    fault.kind === 'crash'
      ? 'No strategy does so by itself. Together they may need more memory than there is: try fewer at a time.'
      : 'No strategy does so by itself. Look for a promise or a timer that a plugin leaves running, or for a busy machine.';
  return `A worker ${faultPredicate(fault)}. ${hint}`;
}
