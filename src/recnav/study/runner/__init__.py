"""The bridge between a rule and its stage."""
