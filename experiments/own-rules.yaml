# yaml-language-server: $schema=../experiment.schema.json
description: What do reshuffling, wild eights and trumps do to the length and the fairness of a game?
strategies: card-counter
variants:
  - standard
  - reshuffles=standard:reshuffles=20
  - ../variants/eights.ts
  - ../variants/trumps.ts
players: [2, 4, 7]
games: 600k
seed: own-rules
