name: base
version: 1.1.0
title: The Base Game
license: MIT
requires: []
rules:
  starting_order: [starting_house, builder, scribe, scout]
