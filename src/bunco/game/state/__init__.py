"""What a night's commands have led to. None of it changes in place."""
