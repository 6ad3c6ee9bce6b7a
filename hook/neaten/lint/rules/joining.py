"""FLY: joins that an f-string says better."""
