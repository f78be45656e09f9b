name: solo_challenge
rules:
  players: [1]
  extra_coins: {1: [0]}
  reputation_awards: {1: []}
  rounds: 6
