"""The last step of an audit: one self-contained page, whose size does not grow with the input."""
