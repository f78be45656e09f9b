"""The few files for browsers that pip cannot bring: fetched once, checked, and cached."""
