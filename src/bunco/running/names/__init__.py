"""Showing guests' names, and telling whether two are alike."""
