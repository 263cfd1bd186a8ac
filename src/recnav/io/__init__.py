"""Files in and out: users' tables and matrices, a study's stored results, and CSV."""
