"""Black's stable style, as edits to the source. Imports only `syntax`."""
