# yaml-language-server: $schema=../experiment.schema.json
description: What is leading first worth, at each table size?
strategies: card-counter
variants:
  - one-deck=single-round
  - two-decks=single-round+double-deck
players: 2-12
games: 1M
seed: first-lead
