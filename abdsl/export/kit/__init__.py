"""All that a table needs besides cards and the book, and the folder that holds it all."""
