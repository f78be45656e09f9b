"""Card text, generated from the same tree that the engine runs."""
