description: A small sweep with every section of format 2, which every later version must still open.
strategies: [random, ./bots/counter.mjs]
field: [greedy-shed, chance=random]
anchor: random
variants: turned-up:target=40
sweep:
  draw: all
players: 3
games: 96
rank-by: choice_rate
seed: 008
games-csv: true
report: false
