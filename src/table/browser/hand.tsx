import type { JSX } from 'preact';
import { sortedCards } from '../../support/card-text.js';
import type { ShownVerdict } from '../data.js';
import { Arrival, Back, Face, SmallFace } from './card.js';
import { pointsText } from './verdicts.js';

export interface HandProps {
  readonly cards: readonly (string | null)[];
  readonly ranks: readonly string[];
  /** Whether a card that appears now comes from the stock. */
  readonly isDrawing: boolean;
  /** If given, these stand out and the others recede. */
  readonly legal?: readonly string[];
  readonly verdict?: ShownVerdict;
  /** Makes the cards buttons. */
  onPick?(card: string): void;
}

/** In order, each with a key that tells identical cards apart. */
function laidOut({ cards, ranks }: HandProps): { card: string; key: string }[] {
  const sorted = sortedCards(cards as string[], ranks);
  return sorted.map((card, index) => ({ card, key: `${card} ${index - sorted.indexOf(card)}` }));
}

function standing(card: string, legal?: readonly string[]): string {
  return legal ? (legal.includes(card) ? 'legal' : 'illegal') : '';
}

/** The hand of the seat that faces the reader. */
export function NearHand(props: HandProps): JSX.Element {
  const { cards, isDrawing, legal, verdict, onPick } = props;
  const Holder = onPick ? 'button' : 'span';
  return (
    <div class="near-hand" style={{ '--cards': cards.length }}>
      {laidOut(props).map(({ card, key }) => {
        const cost = verdict?.costs.find((one) => one.card === card);
        const isLegal = legal?.includes(card) ?? false;
        const asButton = onPick && {
          'aria-disabled': !isLegal,
          tabIndex: isLegal ? 0 : -1,
          onClick: () => onPick(card),
        };
        return (
          <Holder key={key} class={`held ${standing(card, legal)}`} data-card={card} {...asButton}>
            <Arrival from={isDrawing ? 'stock' : undefined}>
              <Face card={card} />
            </Arrival>
            {cost && <span class="cost">{card === verdict?.best ? '★' : pointsText(cost.cost)}</span>}
          </Holder>
        );
      })}
    </div>
  );
}

export function FarHand(props: HandProps): JSX.Element {
  const { cards, isDrawing, legal } = props;
  const from = isDrawing ? 'stock' : undefined;
  if (cards.includes(null)) {
    return (
      <div class="backs">
        {[...cards.keys()].map((place) => (
          <Arrival key={place} from={from}>
            <Back />
          </Arrival>
        ))}
      </div>
    );
  }
  return (
    <div class="far-hand">
      {laidOut(props).map(({ card, key }) => (
        <span key={key} class={standing(card, legal)} data-card={card}>
          <Arrival from={from}>
            <SmallFace card={card} />
          </Arrival>
        </span>
      ))}
    </div>
  );
}
