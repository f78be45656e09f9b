"""Card sheets, the book, and every other form that a pack can be turned into."""
