"""Decks, and a whole table set for a game, for Tabletop Simulator."""
