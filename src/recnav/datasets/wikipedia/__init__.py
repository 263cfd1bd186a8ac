"""From a plain title to its parsed Wikipedia article."""
