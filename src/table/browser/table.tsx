// The table at one moment: the seats, the stock and the trick.
import type { JSX } from 'preact';
import type { ShownVerdict } from '../data.js';
import { Arrival, Back, Face } from './card.js';
import { FarHand, NearHand } from './hand.js';
import type { Moment, TrickTurn } from './moment.js';
import { type Company, countOf } from './words.js';

interface TableProps {
  readonly company: Company;
  readonly moment: Moment;
  readonly totals: readonly number[];
  readonly ranks: readonly string[];
  /** The seat that faces the reader. */
  readonly near: number;
  /** These two are the mover's. */
  readonly legal?: readonly string[];
  readonly verdict?: ShownVerdict;
  /** Lies across the table. */
  readonly banner?: string;
  onPick?(card: string): void;
  onDraw?(): void;
}

export function CardTable(props: TableProps): JSX.Element {
  const { company, moment, near, banner, onDraw } = props;
  const players = company.labels.length;
  const others = Array.from({ length: players - 1 }, (_, index) => (near + index + 1) % players);
  const perSide = Math.floor(others.length / 3);
  const sides = {
    left: others.slice(0, perSide),
    top: others.slice(perSide, others.length - perSide),
    right: others.slice(others.length - perSide),
  };
  return (
    <main class={`table ${players > 6 ? 'crowded' : ''}`}>
      <div class="others">
        {Object.entries(sides).map(([side, seats]) => (
          <div key={side} class={`side ${side}`}>
            {seats.map((seat) => (
              <Seat key={seat} {...props} seat={seat} />
            ))}
          </div>
        ))}
      </div>
      <div class="middle">
        <Stock size={moment.stockSize} onDraw={onDraw} />
        <ol
          class={`trick ${moment.taker === undefined ? '' : 'taken'}`}
          style={{ '--places': players + Number(moment.trick[0]?.end === 'turn-up') }}
          aria-label="The trick"
        >
          {moment.trick.map((turn) => (
            <Turn key={`${moment.trickNumber} ${turn.seat} ${turn.end === 'turn-up'}`} {...props} turn={turn} />
          ))}
        </ol>
        {banner && <p class="banner">{banner}</p>}
      </div>
      <Seat key={near} {...props} seat={near} />
    </main>
  );
}

function Badge({ seat }: { seat: number }): JSX.Element {
  return (
    <span class="badge" style={{ '--seat': seat }} title={`Seat ${seat}`}>
      {seat}
    </span>
  );
}

function Seat(props: TableProps & { seat: number }): JSX.Element {
  const { company, moment, totals, ranks, near, seat, legal, verdict, onPick } = props;
  const { hands, trick, mover, result } = moment;
  const last = trick.at(-1);
  const Hand = seat === near ? NearHand : FarHand;
  const isActive = seat === (result?.winner ?? mover);
  return (
    <section id={`seat-${seat}`} class={`seat ${seat === near ? 'near' : 'far'}`} aria-current={isActive}>
      <header class="plate">
        <Badge seat={seat} />
        <span class="name">
          <bdi title={company.labels[seat]}>{company.labels[seat]}</bdi>
        </span>
        <span class="size">
          {result?.points[seat] ? (
            <span class="added">+{result.points[seat]}</span>
          ) : (
            countOf(hands[seat].length, 'card')
          )}
        </span>
        <span class="total" title="Total">
          <b>{totals[seat]}</b>
        </span>
      </header>
      <Hand
        cards={hands[seat]}
        ranks={ranks}
        isDrawing={last?.seat === seat && last.draws > 0}
        onPick={onPick}
        {...(seat === mover && { legal, verdict })}
      />
      {seat === result?.winner && <div class="boom">Boom!</div>}
    </section>
  );
}

function Stock({ size, onDraw }: { size: number; onDraw?(): void }): JSX.Element {
  return (
    <button type="button" id="stock" class="stock" disabled={!onDraw} onClick={onDraw}>
      {size > 0 ? <Back /> : <span class="card gap" />}
      <span class="caption">Stock {size}</span>
    </button>
  );
}

function Turn({ company, moment, turn }: TableProps & { turn: TrickTurn }): JSX.Element {
  const { seat, draws, end, card } = turn;
  const isBest = turn === moment.best && !moment.result;
  const notes = [
    end === 'lead' && 'led',
    draws > 0 && `drew ${draws}`,
    isBest && (moment.taker === undefined ? 'high' : 'wins'),
  ];
  return (
    <li class={isBest ? 'best' : undefined}>
      {card ? (
        <Arrival from={end === 'turn-up' ? 'stock' : `seat-${seat}`}>
          <Face card={card} />
        </Arrival>
      ) : (
        <span class="card gap">{end ? 'Pass' : '…'}</span>
      )}
      <span class="caption">
        {end === 'turn-up' ? 'turned up' : seat === company.user ? 'You' : <Badge seat={seat} />}
      </span>
      <span class="note">{notes.filter(Boolean).join(', ')}</span>
    </li>
  );
}
