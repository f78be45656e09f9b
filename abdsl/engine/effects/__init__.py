"""From the tree of each card and paragraph to closures that run it."""
