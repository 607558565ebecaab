"""The game itself. Pure: no I/O, clock or chance."""
