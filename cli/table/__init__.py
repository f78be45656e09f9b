"""The terminal game: drawing the table, telling what happened, and asking for moves."""
