"""Self-contained pages for the report."""
