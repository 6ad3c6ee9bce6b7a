"""Where a line that does not fit is split."""
