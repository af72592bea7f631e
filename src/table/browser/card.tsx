// Cards, drawn in a box of 100 by 140.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { rankText, spokenCard, suitLetter } from '../../support/card-text.js';

/** About 20 across, around the origin. */
const SUIT_SHAPES: Readonly<Record<string, string>> = {
  C: 'M0-11a4.9 4.9 0 1 1 0 9.8a4.9 4.9 0 1 1 0-9.8M-5.6-2.6a4.9 4.9 0 1 1 0 9.8a4.9 4.9 0 1 1 0-9.8M5.6-2.6a4.9 4.9 0 1 1 0 9.8a4.9 4.9 0 1 1 0-9.8M-2-3H2L1 3Q1.3 9 4 11H-4Q-1.3 9-1 3Z',
  D: 'M0-11Q3.8-5 8.7 0Q3.8 5 0 11Q-3.8 5-8.7 0Q-3.8-5 0-11Z',
  H: 'M0 10.5C-3 5-10 1-10-4.5A5.1 5.1 0 0 1 0-5.5A5.1 5.1 0 0 1 10-4.5C10 1 3 5 0 10.5Z',
  S: 'M0-11C3-6 9.7-3 9.7 2.5A4.4 4.4 0 0 1 1.1 4.2Q1.4 9 4 11H-4Q-1.4 9-1.1 4.2A4.4 4.4 0 0 1-9.7 2.5C-9.7-3-3-6 0-11Z',
};

/** The heights of the pips in both side columns, and in the middle one. */
const PIP_ROWS: Readonly<Record<string, readonly [sides: number[], middle: number[]]>> = {
  2: [[], [34, 106]],
  3: [[], [34, 70, 106]],
  4: [[34, 106], []],
  5: [[34, 106], [70]],
  6: [[34, 70, 106], []],
  7: [[34, 70, 106], [52]],
  8: [
    [34, 70, 106],
    [52, 88],
  ],
  9: [[31, 57, 83, 109], [70]],
  10: [
    [31, 57, 83, 109],
    [44, 96],
  ],
};

/** What tells the pictures apart: the hair, and what is worn on it. */
const HEADS: Readonly<Record<string, { hair: string; hat: string }>> = {
  J: { hair: 'M40 34H60V47Q56 49 54 46H46Q44 49 40 47Z', hat: 'M38 36Q38 26 50 27Q56 27 66 21Q65 29 60 31L61 36Z' },
  Q: { hair: 'M41 34H59Q62 46 65 55H35Q38 46 41 34Z', hat: 'M41 35L39 26L45 30L50 22L55 30L61 26L59 35Z' },
  K: { hair: 'M40 34H60L62 50H38Z', hat: 'M40 35L38 22L44 27L47 21L50 26L53 21L56 27L62 22L60 35Z' },
};

const HALF_TURN = 'rotate(180 50 70)';

function Pip({ suit, x, y, size }: { suit: string; x: number; y: number; size: number }): JSX.Element {
  return <path d={SUIT_SHAPES[suit]} transform={`translate(${x} ${y}) scale(${size})`} />;
}

function Corner({ card }: { card: string }): JSX.Element {
  const rank = rankText(card);
  return (
    <>
      <text x="15" y="26" textLength={rank === '10' ? 23 : undefined} lengthAdjust="spacingAndGlyphs">
        {rank}
      </text>
      <Pip suit={suitLetter(card)} x={15} y={40} size={0.8} />
    </>
  );
}

function HalfPicture({ rank }: { rank: string }): JSX.Element {
  return (
    <>
      <path class="hair" d={HEADS[rank].hair} />
      <path d="M29 70Q29 55 44 52H56Q71 55 71 70Z" />
      <path class="gold" d="M43 52L50 64L57 52L61 54L52 70H48L39 54Z" />
      <path class="skin" d="M43 35H57V44Q56 52 50 53Q44 52 43 44Z" />
      {rank === 'K' && <path class="hair" d="M43 45Q50 49 57 45Q57 55 50 59Q43 55 43 45Z" />}
      <path class="line" d="M46 41h2M52 41h2M48.5 48q1.5 1 3 0" />
      <path class={rank === 'J' ? undefined : 'gold'} d={HEADS[rank].hat} />
    </>
  );
}

function Middle({ card }: { card: string }): JSX.Element {
  const [rank, suit] = [rankText(card), suitLetter(card)];
  if (rank === 'A') return <Pip suit={suit} x={50} y={70} size={2.1} />;
  if (rank in HEADS) {
    return (
      <>
        <rect class="frame" x="28" y="16" width="44" height="108" rx="3" />
        <HalfPicture rank={rank} />
        <g transform={HALF_TURN}>
          <HalfPicture rank={rank} />
        </g>
      </>
    );
  }
  const [sides, middle] = PIP_ROWS[rank];
  const places = [...sides.flatMap((y) => [37, 63].map((x) => [x, y])), ...middle.map((y) => [50, y])];
  return (
    <>
      {places.map(([x, y]) => (
        <Pip key={`${x} ${y}`} suit={suit} x={x} y={y} size={y > 70 ? -0.85 : 0.85} />
      ))}
    </>
  );
}

export function Face({ card }: { card: string }): JSX.Element {
  return (
    <svg class={`card suit-${suitLetter(card)}`} viewBox="0 0 100 140" role="img" aria-label={spokenCard(card)}>
      <Corner card={card} />
      <Middle card={card} />
      <g transform={HALF_TURN}>
        <Corner card={card} />
      </g>
    </svg>
  );
}

/** Only a corner, for where there is no room for more. */
export function SmallFace({ card }: { card: string }): JSX.Element {
  return (
    <svg class={`card small suit-${suitLetter(card)}`} viewBox="-2 2 34 52" role="img" aria-label={spokenCard(card)}>
      <Corner card={card} />
    </svg>
  );
}

export function Back(): JSX.Element {
  return <span class="card back" />;
}

const FLIGHT = { duration: 260, easing: 'ease-out' };

/** A card that flies in, when it first appears, from the element with the id `from`. */
export function Arrival({ from, children }: { from?: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  const fly = (): void => {
    const start = from && document.getElementById(from)?.getBoundingClientRect();
    if (!start || !element.current || matchMedia('(prefers-reduced-motion)').matches) return;
    const end = element.current.getBoundingClientRect();
    const x = start.x + start.width / 2 - end.x - end.width / 2;
    const y = start.y + start.height / 2 - end.y - end.height / 2;
    element.current.animate({ translate: [`${x}px ${y}px`, '0 0'], opacity: [0.4, 1] }, FLIGHT);
  };
  // Once the table has been fitted.
  useLayoutEffect(() => queueMicrotask(fly), []);
  return (
    <span class="arrival" ref={element}>
      {children}
    </span>
  );
}
