"""Simulated visitors: their missions, their knowledge and their walks."""
