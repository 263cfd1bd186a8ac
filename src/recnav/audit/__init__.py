"""The audit of a user's lists: read them, measure them, word the findings, draw the page."""
