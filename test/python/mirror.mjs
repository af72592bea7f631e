// Prints all that it is handed. mirror.py prints the same from Python.
import { formatCard } from 'go-boom';

const DECK = Array.from({ length: 52 }, (_, index) => 16 * Math.floor(index / 13) + (index % 13) + 2);
const say = (...values) => console.log(JSON.stringify(values));
const texts = (cards) => cards.map(formatCard);
const events = (list) => list.map(({ card, ...event }) => ({ ...event, card: card ? formatCard(card) : null }));

export default {
  name: 'mirror',
  params: { lean: { default: 1 }, mood: { default: 'calm' } },
  setup: ({ mood }) => mood,
  memory: ({ seat, rules, params }) => [seat, rules.handSize, params.lean],
  choose(view, { memory, shared, record }) {
    const { legal, hand, ledCard } = view;
    const cards = DECK.filter((_, index) => index % 5 === 0);
    const left = view.pastRounds.map((past) => past.handsLeft.map(texts));
    say(view, memory, shared, view.features);
    say(
      view.seat,
      view.round,
      texts(legal),
      texts(hand),
      events(view.trick),
      view.handSizes,
      view.totals,
      view.stockSize,
    );
    say(texts(view.unseen), events(view.history), left, view.legalCount, formatCard(view.legalAt(1)));
    say(ledCard && formatCard(ledCard), view.winningSeat, view.seatsAfter, view.handSizeOf(1), view.totalOf(1));
    say(cards.map((card) => [view.wouldTop(card), view.heldCopies(card), view.unseenCopies(card)]));
    say([0, 1, 2, 3].map((suit) => [view.heldRanks(suit), view.unseenRanks(suit), view.placesForSuit(1, suit)]));
    say(
      view.totals.map((_, seat) => view.cannotBe(seat).map(texts)),
      cards.map((card) => view.placesForCard(0, card)),
    );
    memory.push(hand.length);
    record('hand', hand.length, view.round);
    return legal.at(-1);
  },
  onRoundEnd({ seat, totals, history, winner, points, handsLeft }, { record, params }) {
    say(seat, totals, events(history), winner, points, handsLeft.map(texts));
    record('went out', winner === seat, params.mood);
  },
  onGameEnd: (game, { memory }) => say(game, memory),
  teardown: (shared) => say('teardown', shared),
};
