"""Repair a user's own lists, and audit them before and after."""
