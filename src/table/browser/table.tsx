// The table at one moment: the seats, the stock and the trick.
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../support/text.js';
import type { ShownVerdict } from '../data.js';
import { Arrival, Back, Face, SmallFace } from './card.js';
import { FarHand, NearHand } from './hand.js';
import type { Moment, TrickTurn } from './moment.js';
import { type Company, trickHeading } from './words.js';

interface TableProps {
  readonly company: Company;
  readonly round: number;
  readonly moment: Moment;
  readonly totals: readonly number[];
  readonly ranks: readonly string[];
  /** The seat that faces the reader. */
  readonly near: number;
  /** These two are the mover's. */
  readonly legal?: readonly string[];
  readonly verdict?: ShownVerdict;
  onPick?(card: string): void;
  onDraw?(): void;
}

/** A card's width in pixels. Every other size on the table follows it. */
const CARD_WIDTHS = { most: 108, least: 28, step: 4 };
const MOST_UNCROWDED = 6;

/**
 * Shrinks the cards until all is in view, and as a last step packs the seats. They grow again only with the window, so
 * that the table does not jump.
 */
function useFit(): RefObject<HTMLElement | null> {
  const table = useRef<HTMLElement>(null);
  const width = useRef(CARD_WIDTHS.most);
  function fit(from: number): void {
    const element = table.current as HTMLElement;
    const isWhole = (): boolean =>
      element.scrollHeight <= element.clientHeight && element.scrollWidth <= element.clientWidth;
    // A card in flight counts as lying where it is.
    if (!isWhole()) for (const flight of element.getAnimations({ subtree: true })) flight.finish();
    for (width.current = from; ; width.current -= CARD_WIDTHS.step) {
      element.style.setProperty('--card', `${Math.max(width.current, CARD_WIDTHS.least)}px`);
      const isCompact = width.current < CARD_WIDTHS.least;
      element.toggleAttribute('data-compact', isCompact);
      if (isCompact || isWhole()) return;
    }
  }
  useLayoutEffect(() => fit(width.current));
  useLayoutEffect(() => {
    const onResize = (): void => fit(CARD_WIDTHS.most);
    addEventListener('resize', onResize);
    return () => removeEventListener('resize', onResize);
  }, []);
  return table;
}

export function CardTable(props: TableProps): JSX.Element {
  const { company, round, moment, near, onDraw } = props;
  const players = company.labels.length;
  const others = Array.from({ length: players - 1 }, (_, index) => (near + index + 1) % players);
  const perSide = Math.floor(others.length / 3);
  const sides = {
    left: others.slice(0, perSide),
    top: others.slice(perSide, others.length - perSide),
    right: others.slice(others.length - perSide),
  };
  return (
    <main ref={useFit()} class={`table ${players > MOST_UNCROWDED ? 'crowded' : ''}`}>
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
        <h2 class="where">{trickHeading(company, round, moment)}</h2>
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
            <span class="added">adds {result.points[seat]}</span>
          ) : (
            counted(hands[seat].length, 'card')
          )}
        </span>
        <span class="total">
          <b>{totals[seat]}</b> pts
        </span>
      </header>
      {seat === result?.winner ? (
        <div class="boom">Boom!</div>
      ) : (
        <Hand
          cards={hands[seat]}
          ranks={ranks}
          isDrawing={last?.seat === seat && last.draws > 0}
          onPick={onPick}
          {...(seat === mover && { legal, verdict })}
        />
      )}
    </section>
  );
}

function Stock({ size, onDraw }: { size: number; onDraw?(): void }): JSX.Element {
  return (
    <button type="button" id="stock" class="stock" disabled={!onDraw} onClick={onDraw}>
      {size > 0 ? <Back /> : <span class="card gap" />}
      <span class="caption">{size} in stock</span>
    </button>
  );
}

function Turn({ company, moment, turn }: TableProps & { turn: TrickTurn }): JSX.Element {
  const { seat, draws, end, card } = turn;
  const isBest = turn === moment.best && !moment.result;
  const Card = company.labels.length > MOST_UNCROWDED ? SmallFace : Face;
  return (
    <li class={isBest ? 'best' : undefined}>
      {card ? (
        <Arrival from={end === 'turn-up' ? 'stock' : `seat-${seat}`}>
          <Card card={card} />
        </Arrival>
      ) : (
        <span class="card gap">{end ? 'Pass' : '…'}</span>
      )}
      <span class="caption">{end === 'turn-up' ? 'stock' : seat === company.user ? 'You' : <Badge seat={seat} />}</span>
      <span class="note">{draws > 0 && `drew ${draws}`}</span>
    </li>
  );
}
