"""Who should sit where."""
