name: crowd
rules:
  players: [2, 5, 6]
  extra_coins: {2: [0, 1], 5: [0, 0, 1, 1, 2], 6: [0, 0, 1, 1, 2, 3]}
  reputation_awards: {2: [3], 5: [6, 4, 2], 6: [8, 6, 4, 2]}
