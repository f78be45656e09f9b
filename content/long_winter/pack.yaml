name: long_winter
version: "1.0.0"
title: The Long Winter
license: MIT
rules:
  players: [1]
  extra_coins: {1: [0]}
  reputation_awards: {1: [0]}
