name: hamlet
title: The Hamlet
requires: []
rules:
  rounds: 2
  starting_order: [hearth, builder, scribe, scout]
