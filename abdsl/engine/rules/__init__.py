"""The board game: actions, the market, rest, rounds and scoring."""
