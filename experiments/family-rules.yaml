# yaml-language-server: $schema=../experiment.schema.json
description: Which rules give a family of 3 to 5 the shortest, fairest game, with the most choices and comebacks?
# One player who thinks a little and one who only sheds points, as at a mixed table.
strategies: [rules-of-thumb, greedy-shed]
sweep:
  hand-size: [4, 7, 10]
  follow: all
  draw: all
  scoring: all
players: 3-5
games: 150k
seed: family-rules
