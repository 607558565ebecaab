"""From the last round to the last prize."""
