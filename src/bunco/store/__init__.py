"""What is kept in the data folder: the database, the keys and the backups."""
