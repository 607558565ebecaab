"""The HTTP API, the pages and the sockets."""
