"""The studio: one page in the browser, over the same functions that the commands call."""
