"""The rules of the game, and the interpreter that runs every card and paragraph."""
