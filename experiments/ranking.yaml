# yaml-language-server: $schema=../experiment.schema.json
description: How do the built-in strategies rank, at 2, 4 and 7 players?
strategies: [random, greedy-shed, rules-of-thumb, card-counter, monte-carlo, ismcts, champion]
players: [2, 4, 7]
games: 8k
seed: ranking
