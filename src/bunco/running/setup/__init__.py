"""Making a night, and making it the host's own."""
