"""A study's config, checked, and what follows from it."""
