"""PO files, abdsl's own messages, and translated catalogs."""
