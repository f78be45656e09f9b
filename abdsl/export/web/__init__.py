"""The browser table: one HTML file that plays the packs with the same engine, under Pyodide."""
