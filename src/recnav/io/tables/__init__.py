"""From a user's bytes to a table."""
