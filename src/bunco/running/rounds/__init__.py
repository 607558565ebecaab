"""What the Speaker enters and corrects during play."""
