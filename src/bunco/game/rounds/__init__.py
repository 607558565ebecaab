"""Playing a round, and putting its record right."""
