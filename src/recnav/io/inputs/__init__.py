"""Whatever a user brings, read into items and ranked lists."""
