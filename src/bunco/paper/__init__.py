"""Guest lists in; the printed kit and the results out."""
