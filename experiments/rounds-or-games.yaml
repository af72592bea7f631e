# yaml-language-server: $schema=../experiment.schema.json
description: Why does greedy-shed win fewer rounds than random, but more games?
strategies: [greedy-shed, random]
variants:
  - standard
  - single-round
  - five-ten=standard:card-points=five-ten
  - winner-collects
players: 4
metric: win
games: 250k
seed: rounds-or-games
