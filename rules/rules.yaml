# The numbers of the game. A pack overrides whole keys under `rules:` in its pack.yaml.
# Values marked (ours) are this project's defaults; they were not checked against a printed copy.

players: [2, 3, 4]
rounds: 7

# Setup
starting_coins: 7
extra_coins: {2: [0, 1], 3: [0, 1, 1], 4: [0, 0, 0, 1]}  # by number of players, then seat
exhausted_start: [4, 5, 6]  # with this many players, villagers without a hammer start exhausted
starting_order: []  # ids of starting cards that arrive first, in this order; others follow by id
row_size: 4
key_houses: 4
training_costs: [2, 3, 3, 4, 5]  # from the left (ours)
board_cider: 1

# Actions
party_minimum: 2
lanterns: {1: 1, 3: 2}  # lowest roll: lanterns, for a villager that states none
injury_lanterns: 1
labor_coins: 1
refresh_cost: 1
minimum_price: 3

# The advancement track
base_income: 4
track_points: [1, 1, 2, 2, 3, 4, 5, 6]  # for each good in that slot (ours)
track_income: [5, 6, 6, 7, 7, 8, 8, 8]  # when that is the last filled slot (ours)

# Scoring
building_points: 1
reputation_points:  # by position (ours)
  {-3: -2, -2: -1, -1: 0, 0: 0, 1: 0, 2: 0, 3: 1, 4: 2, 5: 3, 6: 4, 7: 5}
reputation_awards: {2: [3], 3: [5, 3, 2], 4: [5, 3, 2]}  # by number of players, then rank
reputation_ties: halve  # or `share`
