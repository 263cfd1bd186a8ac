"""A generated sample of films, books and their Wikipedia, in the real file formats."""
