# yaml-language-server: $schema=../experiment.schema.json
description: What does more search buy, from 4 to 1,024 samples?
strategies:
  - monte-carlo:samples=4
  - monte-carlo:samples=16
  - monte-carlo:samples=64
  - monte-carlo:samples=256
  - monte-carlo:samples=1024
field: greedy-shed
variants: reverse-scoring
players: 4
games: 16k
seed: search-budget
