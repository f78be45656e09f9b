"""The data of a game, its chance and its events."""
