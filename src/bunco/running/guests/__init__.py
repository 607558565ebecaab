"""The guest list, the door and the seats."""
