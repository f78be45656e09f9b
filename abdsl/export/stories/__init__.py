"""Paragraphs: their numbers, and the book, the reader and the graph made of them."""
