"""Make lists strongly connected and navigable, under floors on their relevance and clicks."""
