"""The commands, and how they are read and written."""
