"""How strong each card is, measured by forking games."""
