"""The Network type and its files."""
