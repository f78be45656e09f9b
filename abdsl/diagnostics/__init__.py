"""Where a fault is, what it is called, and how it is shown."""
