name: solo
rules:
  players: [1]
  extra_coins: {1: [2]}
  reputation_awards: {1: [4]}
