# yaml-language-server: $schema=../experiment.schema.json
description: What do reshuffling, wild eights and trumps do to the reward for skill?
strategies: monte-carlo
field: greedy-shed
variants:
  - standard=reverse-scoring
  - reshuffles=reverse-scoring:reshuffles=20
  - eights=reverse-scoring+../variants/eights.ts
  - trumps=reverse-scoring+../variants/trumps.ts
players: [2, 4, 7]
games: 8k
seed: own-rules-skill
