"""From the sheets that designers keep to source."""
