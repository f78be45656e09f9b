"""Facts about content, each worked out once."""
