"""The Speaker's running order, and stepping through it on the big screen."""
