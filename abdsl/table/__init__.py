"""One sitting at the table as data, for any front end to draw."""
