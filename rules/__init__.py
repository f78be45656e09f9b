"""The numbers of the game, and the schemas of the rules file and of a manifest."""
