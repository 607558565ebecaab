"""The night's money: guests' fees, other entries, prize cash, raffles, and the statement that adds them up."""
