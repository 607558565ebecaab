"""Nights while they are being played: the write loop, who is listening, and the timers."""
