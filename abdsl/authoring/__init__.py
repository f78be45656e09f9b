"""New packs, spreadsheet import and the language server."""
