"""RUF: assorted mistakes, and suppression comments."""
