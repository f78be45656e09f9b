"""From bytes to a typed tree with spans, and back to canonical text."""
