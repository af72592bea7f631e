# yaml-language-server: $schema=../experiment.schema.json
description: What are the built-ins' ratings, one against one, and does any beat a stronger one?
strategies: [random, greedy-shed, rules-of-thumb, card-counter, monte-carlo, ismcts, champion]
variants: reverse-scoring
players: 2
games: 21k
anchor: random
seed: ratings
