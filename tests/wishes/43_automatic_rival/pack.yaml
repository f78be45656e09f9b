name: automatic_rival
rules:
  players: [1]
  extra_coins: {1: [0]}
  reputation_awards: {1: []}
