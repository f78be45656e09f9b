"""The `abdsl` command: argument parsing and terminal drawing, and no rule of the game."""
