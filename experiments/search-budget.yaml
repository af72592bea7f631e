# yaml-language-server: $schema=../experiment.schema.json
description: Does a larger search budget pay against three greedy players?
strategies:
  - small=monte-carlo:samples=10
  - large=monte-carlo:samples=100
field: greedy-shed
players: 4
games: 4k
seed: search-budget
