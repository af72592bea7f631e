# yaml-language-server: $schema=../experiment.schema.json
description: What does a second deck do to the game, at each table size?
strategies: [random, greedy-shed]
variants: [standard, double-deck]
players: 2-12
games: 200k
seed: second-deck
