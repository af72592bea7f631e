# yaml-language-server: $schema=../experiment.schema.json
description: Which rules reward skill most, and does playing not to lose differ from playing to win?
strategies: monte-carlo
field: greedy-shed
# All but the last play to win, so that their shares of wins compare.
variants:
  - reverse-scoring
  - suit-or-rank=reverse-scoring+suit-or-rank
  - 4-cards=reverse-scoring:hand-size=4
  - 10-cards=reverse-scoring:hand-size=10
  - 13-cards=reverse-scoring:hand-size=13
  - no-draws=reverse-scoring:max-draws=0
  - 1-draw=reverse-scoring:max-draws=1
  - 3-draws=reverse-scoring:max-draws=3
  - five-ten=reverse-scoring:card-points=five-ten
  - winner-collects
  - not-to-lose=standard
players: 4
metric: win
games: 16k
seed: skill
