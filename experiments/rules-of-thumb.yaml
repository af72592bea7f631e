# yaml-language-server: $schema=../experiment.schema.json
description: What should a person at the table do? Four rules of thumb, and what each adds.
strategies:
  - all four=rules-of-thumb
  - without lead-void=rules-of-thumb:leadVoid=false
  - without lead-scarce=rules-of-thumb:leadScarce=false
  - without duck-early=rules-of-thumb:duckEarly=false
  - without play-high=rules-of-thumb:playHigh=false
  - card-counter
field: greedy-shed
players: [2, 4, 7]
games: 200k
seed: rules-of-thumb
