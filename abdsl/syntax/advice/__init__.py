"""What to tell the author of a line that does not parse, and how it might be mended."""
