// The true odds of the hidden cards: every shuffle that fits what the player to move has seen is equally likely.
import { shuffled } from './cards.js';
import { inTurn, type ModelRound, replayOn } from './round.js';

/** One try. Gives the round if the shuffle fits. */
export type Attempt = () => ModelRound | undefined;

/** For each card taken from the stock so far: who drew it, and whether the player to move knows which it was. */
function drawsOf({ events, turn }: ModelRound) {
  return events.flatMap(({ type, seat, card }, at) => {
    if (type === 'turn-up') return [{ seat, card: card as string, known: true }];
    const played = events[at + 1]?.type === 'follow' && events[at + 1].seat === seat;
    return type === 'draw' ? [{ seat, card: card as string, known: played || seat === turn }] : [];
  });
}

/** Shuffles every card that was hidden when it was dealt or drawn. Hardly a try fits, unless the cards are few. */
export function shuffleEverything(truth: ModelRound, random: () => number): Attempt {
  const { deal, turn } = truth;
  const draws = drawsOf(truth);
  const stocks = [deal.stock, ...truth.events.flatMap(({ stock }) => (stock ? [stock] : []))];
  // A stock is drawn to its end before the next is made.
  const isKnown = (number: number, index: number) => draws[stocks.slice(0, number).flat().length + index]?.known;
  const hidden = stocks.map((stock, number) => [
    ...deal.hands.filter((_, seat) => number === 0 && seat !== turn).flat(),
    ...stock.filter((_, index) => !isKnown(number, index)),
  ]);
  return () => {
    const piles = hidden.map((cards) => shuffled(cards, random));
    const hands = deal.hands.map((hand, seat) => (seat === turn ? hand : piles[0].splice(0, hand.length)));
    const [stock, ...later] = stocks.map((cards, number) =>
      cards.map((card, index) => (isKnown(number, index) ? card : (piles[number].pop() as string))),
    );
    return replayOn({ leader: deal.leader, hands, stock, reshuffled: inTurn(later) }, truth);
  };
}

/**
 * The same odds in far fewer tries, since each seat is given the cards that it has played: deals the unseen cards,
 * then shuffles the order in which each seat came by its cards. It does not serve after a reshuffle.
 */
export function shuffleUnseen(truth: ModelRound, random: () => number): Attempt {
  const { deal, turn, events } = truth;
  const draws = drawsOf(truth);
  const unseen = [...truth.hands.filter((_, seat) => seat !== turn).flat(), ...truth.stock];
  const playedFromHand = deal.hands.map((_, player) =>
    events.flatMap(({ type, seat, card }, at) =>
      seat === player && (type === 'lead' || (type === 'follow' && events[at - 1].type !== 'draw'))
        ? [card as string]
        : [],
    ),
  );
  return () => {
    const pile = shuffled(unseen, random);
    const held = truth.hands.map((hand, seat) => (seat === turn ? [] : pile.splice(0, hand.length)));
    // A held twin of a played card gives each order twice, once for each copy.
    const twins = held.flatMap((hand, seat) => hand.filter((card) => playedFromHand[seat].includes(card))).length;
    if (random() >= 0.5 ** twins) return undefined;
    const received = held.map((hand, seat) => shuffled([...hand, ...playedFromHand[seat]], random));
    const hands = deal.hands.map((hand, seat) => (seat === turn ? hand : received[seat].splice(0, hand.length)));
    const drawn = draws.map(({ seat, card, known }) => (known ? card : (received[seat].pop() as string)));
    return replayOn({ leader: deal.leader, hands, stock: [...drawn, ...pile] }, truth);
  };
}

/** The hands of the first try that fits. */
export function firstFit(attempt: Attempt) {
  for (;;) {
    const round = attempt();
    if (round) return round.hands;
  }
}
