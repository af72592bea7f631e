// What lies around the table: the top bar and the sheets that it opens.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ShownGame, TableSetting } from '../data.js';
import { focusPlayable, useKeys } from './input.js';
import { type Place, resultsUpTo, totalsAt } from './moment.js';
import { PACES, type Preferences } from './preferences.js';
import { type Company, lostGames, Name, roundNumber } from './words.js';

interface FrameProps {
  readonly setting: TableSetting;
  readonly company: Company;
  readonly game: ShownGame;
  readonly place: Place;
  readonly keys: readonly (readonly [keys: string, effect: string])[];
  readonly preferences: Preferences;
  onPreferences(change: Partial<Preferences>): void;
  /** More for the top bar. */
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

const SHEETS = { Scores: ScoreSheet, Rules: RuleSheet, Options: OptionSheet };

export function Frame(props: FrameProps): JSX.Element {
  const { setting, preferences, tools, children } = props;
  const [open, setOpen] = useState<keyof typeof SHEETS>();
  useKeys({ s: () => setOpen('Scores'), r: () => setOpen('Rules'), '?': () => setOpen('Options') });
  const Contents = open && SHEETS[open];
  return (
    <div class={`page ${preferences.fourColours ? 'four-colours' : ''}`}>
      <header class="bar">
        <h1>Go Boom</h1>
        <p class="rules">
          <bdi>{setting.variant}</bdi>, {setting.length}
        </p>
        <nav>
          {tools}
          {(Object.keys(SHEETS) as (keyof typeof SHEETS)[]).map((title) => (
            <button type="button" key={title} onClick={() => setOpen(title)}>
              {title}
            </button>
          ))}
        </nav>
      </header>
      {children}
      {Contents && (
        <Sheet title={open} onClose={() => setOpen(undefined)}>
          <Contents {...props} />
        </Sheet>
      )}
    </div>
  );
}

/** A click beside it closes it. */
export function Sheet(props: { title: string; onClose(): void; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const onClose = (): void => {
    props.onClose();
    focusPlayable();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog anyway.
    <dialog
      ref={dialog}
      aria-label={props.title}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && dialog.current?.close()}
    >
      <div>
        <form method="dialog">
          <h2>{props.title}</h2>
          <button type="submit">Close</button>
        </form>
        {props.children}
      </div>
    </dialog>
  );
}

function ScoreSheet({ company, game, place }: FrameProps): JSX.Element {
  const results = resultsUpTo(game, place);
  return (
    <div class="scores">
      <table>
        <thead>
          <tr>
            <th scope="col">Player</th>
            <th scope="col">Total</th>
            {[...results.keys()].map((round) => (
              <th scope="col" key={round}>
                Round {roundNumber(company, round)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {totalsAt(game, place).map((total, seat) => (
            <tr key={seat}>
              <th scope="row">
                <Name company={company} seat={seat} />
              </th>
              <td class="sum">{total}</td>
              {results.map(({ winner, points, totals }, round) => (
                <td key={round}>
                  {winner === seat && '✹ '}
                  {points[seat]}
                  {totals[seat] !== (results[round - 1]?.totals[seat] ?? 0) + points[seat] &&
                    ` (total ${totals[seat]})`}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {results.length > 0
          ? 'Each round shows the points that it added. ✹ went out.'
          : 'No round has been scored yet.'}
      </p>
    </div>
  );
}

function Definitions({ entries }: { entries: TableSetting['rules'] }): JSX.Element {
  return <dl>{entries.map(([term, text]) => [<dt key={term}>{term}</dt>, <dd key={text}>{text}</dd>])}</dl>;
}

function RuleSheet({ setting: { variant, rules, goal, judge } }: FrameProps): JSX.Element {
  const cost = `A card's cost is ${lostGames(goal)} by playing it, and not the card with the ★: the one that ${judge} would play, or after a hint the one that measured best. It is an estimate from what the player knew, and its likely range holds the true cost 95 times in 100.`;
  return <Definitions entries={[['Variant', variant], ...rules, ...(judge ? [['Costs', cost] as const] : [])]} />;
}

function OptionSheet({ company, keys, preferences, onPreferences }: FrameProps): JSX.Element {
  const checkbox = (name: 'fourColours' | 'playsForced', text: string): JSX.Element => (
    <label>
      <input
        type="checkbox"
        checked={preferences[name]}
        onChange={() => onPreferences({ [name]: !preferences[name] })}
      />
      {text}
    </label>
  );
  return (
    <>
      {checkbox('fourColours', 'A colour for each suit')}
      {company.user !== undefined && checkbox('playsForced', 'Take my turn for me when there is no choice')}
      <label>
        Pace
        <select
          value={preferences.pace}
          onChange={({ currentTarget }) => onPreferences({ pace: currentTarget.value as Preferences['pace'] })}
        >
          {Object.keys(PACES).map((pace) => (
            <option key={pace}>{pace}</option>
          ))}
        </select>
      </label>
      <h3>Keys</h3>
      <Definitions entries={[...keys, ['S, R, ?', 'Scores, rules, options']]} />
    </>
  );
}
