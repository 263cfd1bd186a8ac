"""Item vectors, and the exact nearest neighbours of each item."""
