description: A small comparison that every later version must still open.
strategies: [random, shed=greedy-shed]
variants:
  - standard
  - short=double-deck+suit-or-rank:
      hand-size: 5
      ace: low
players: 2
games: 60
seed: 007
games-csv: true
report: false
