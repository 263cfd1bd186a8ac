"""The one place where networks are measured, walked and paired."""
