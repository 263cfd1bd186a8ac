"""Figures and pages, with one palette and one way to write numbers."""
