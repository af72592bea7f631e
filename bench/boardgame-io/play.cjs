// The standard rules as a boardgame.io game, played by four random players: `node play.cjs GAMES`.
// To be fair to it, forced draws and passes are part of a move, and undo and the debug panel are off.
process.env.NODE_ENV = 'production';
const { Client } = require('boardgame.io/client');
const { INVALID_MOVE } = require('boardgame.io/core');

const PLAYERS = 4;
const DECK = Array.from({ length: 52 }, (_, card) => card);
const suit = (card) => Math.floor(card / 13);
/** From 0 for the two to 12 for the ace. */
const rank = (card) => card % 13;
const points = (card) => (rank(card) === 12 ? 1 : Math.min(rank(card) + 2, 10));

function legalCards({ hands, seat, trick }) {
  if (trick === null) return hands[seat];
  const ofSuit = hands[seat].filter((card) => suit(card) === suit(trick.lead));
  return ofSuit.length > 0 ? ofSuit : hands[seat].filter((card) => rank(card) === rank(trick.lead));
}

function deal(G, random) {
  const stock = random.Shuffle(DECK);
  const hands = G.totals.map(() => stock.splice(0, 7));
  return Object.assign(G, { hands, stock, seat: G.rounds % PLAYERS, trick: null });
}

/** `card` is undefined after a pass. */
function endTurn(G, card) {
  const { trick } = G;
  if (card > trick.best && suit(card) === suit(trick.lead)) Object.assign(trick, { best: card, taker: G.seat });
  G.seat = (G.seat + 1) % PLAYERS;
  if (++trick.turns === PLAYERS) Object.assign(G, { seat: trick.taker, trick: null });
}

function drawMatch({ hands, seat, stock, trick }) {
  while (stock.length > 0) {
    const card = stock.pop();
    if (suit(card) === suit(trick.lead) || rank(card) === rank(trick.lead)) return card;
    hands[seat].push(card);
  }
}

function play({ G, random }, card) {
  if (!legalCards(G).includes(card)) return INVALID_MOVE;
  const hand = G.hands[G.seat];
  hand.splice(hand.indexOf(card), 1);
  if (G.trick === null) {
    G.trick = { lead: card, best: card, taker: G.seat, turns: 0 };
    G.tricks++;
  }
  if (hand.length > 0) {
    endTurn(G, card);
    while (legalCards(G).length === 0) endTurn(G, drawMatch(G));
    return;
  }
  G.totals = G.totals.map((total, seat) => G.hands[seat].reduce((sum, held) => sum + points(held), total));
  G.rounds++;
  deal(G, random);
}

const goBoom = {
  setup: ({ random }) => deal({ totals: Array(PLAYERS).fill(0), rounds: 0, tricks: 0 }, random),
  moves: { play },
  turn: { maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.seat } },
  endIf: ({ G }) => G.totals.some((total) => total >= 100),
  disableUndo: true,
};

const sums = { games: Number(process.argv[2]), rounds: 0, tricks: 0 };
for (let game = 0; game < sums.games; game++) {
  const client = Client({ game: { ...goBoom, seed: game + 1 }, numPlayers: PLAYERS, debug: false });
  let state = client.getState();
  while (!state.ctx.gameover) {
    const legal = legalCards(state.G);
    client.moves.play(legal[Math.floor(Math.random() * legal.length)]);
    state = client.getState();
  }
  sums.rounds += state.G.rounds;
  sums.tricks += state.G.tricks;
}
console.log(JSON.stringify(sums));
