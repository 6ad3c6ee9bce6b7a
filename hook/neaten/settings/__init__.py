"""What a file's configuration is: the keys, and a reader for each tool."""
