"""Payments, the pot, payouts and raffles."""
