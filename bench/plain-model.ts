// Plays games between four random players in the tests' plain model, and prints what boardgame-io/play.cjs does.
import { STANDARD } from '../test/model/cards.js';
import { playAtRandom } from '../test/model/game.js';

const sums = { games: Number(process.argv[2]), rounds: 0, tricks: 0 };
for (let game = 0; game < sums.games; game++) {
  for (const round of playAtRandom(STANDARD, 4, Math.random).rounds) {
    sums.rounds++;
    sums.tricks += round.count('lead');
  }
}
console.log(JSON.stringify(sums));
