# Stands without base, so that its decks are small enough to run out.
name: bare
requires: []
rules:
  row_size: 2
