# Every number of the game, changed.
name: numbers
rules:
  players: [2, 3]
  rounds: 2
  starting_coins: 20
  extra_coins: {2: [5, 0], 3: [0, 0, 0]}
  exhausted_start: [3]
  row_size: 2
  key_houses: 1
  training_costs: [7, 1]
  party_minimum: 1
  lanterns: {4: 3}
  injury_lanterns: 2
  board_cider: 2
  labor_coins: 3
  refresh_cost: 4
  minimum_price: 1
  base_income: 9
  track_points: [10, 20]
  track_income: [1, 2]
  building_points: 100
  reputation_points: {-1: -7, 0: 0, 1: 7}
  reputation_awards: {2: [40, 30], 3: [5, 3, 2]}
  reputation_ties: share
