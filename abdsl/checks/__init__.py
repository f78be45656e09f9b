"""What can be proved about content before anyone plays it."""
