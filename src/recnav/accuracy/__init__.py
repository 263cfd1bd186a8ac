"""What lists are worth in clicks: measured on held-out events, or expected from evidence."""
