# yaml-language-server: $schema=../experiment.schema.json
description: What does it change to turn up the first lead from the stock?
strategies: [card-counter, greedy-shed]
# One change at a time, from suit-or-rank to turned-up.
variants:
  - player leads=suit-or-rank
  - stock leads=suit-or-rank:first-lead=stock
  - card picks who starts=turned-up
players: [2, 4, 7]
games: 400k
seed: turned-up-lead
