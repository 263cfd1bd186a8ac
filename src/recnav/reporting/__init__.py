"""Tables, claims and figures, drawn from stored results."""
