"""C4: needless steps in making a collection."""
