"""Self-contained pages, whose size does not grow with the input."""
