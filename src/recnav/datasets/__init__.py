"""Items and their ratings, from the raw files to a filtered catalogue."""
