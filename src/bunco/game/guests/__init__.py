"""Commands that add, change, seat and join guests."""
