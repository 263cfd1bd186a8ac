"""The formats of a study's files."""
