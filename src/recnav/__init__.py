"""Reachability and navigability of recommendation networks."""
