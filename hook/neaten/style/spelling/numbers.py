"""The spelling of numbers."""


def respell_number(number: bytes) -> bytes:
    """Lower-case letters but for hex digits; a digit on both sides of a point."""
    number = number.lower()
    if number.startswith(b"0x"):
        return b"0x" + number[2:].upper()
    mantissa, marker, exponent = number.partition(b"e")
    if not marker:
        mantissa, marker, exponent = number.partition(b"j")
    whole, point, fraction = mantissa.partition(b".")
    if point:
        mantissa = (whole or b"0") + point + (fraction or b"0")
    return mantissa + marker + exponent.lstrip(b"+")
