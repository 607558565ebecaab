"""Starting the server, and the demo that plays through it."""
