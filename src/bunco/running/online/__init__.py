"""Joining by phone, and play in which the app throws the dice."""
