"""Ways to choose each item's N links, given the similarities."""
