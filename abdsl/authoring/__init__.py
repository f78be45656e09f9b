"""New packs, spreadsheets, translation files, the language server and the studio."""
