"""A run of the command: choosing the files, processing them, and telling the user."""
