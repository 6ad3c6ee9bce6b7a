"""INT: strings that are formatted before they are translated."""
