"""Large round numbers in messages."""


def briefly(number: int) -> str:
    """Such as "4096", but "2^40" and "10^12" for a long power of 2 or of 10."""
    digits = str(number)
    if len(digits) <= 5:
        return digits
    if number.bit_count() == 1:
        return f"2^{number.bit_length() - 1}"
    return f"10^{len(digits) - 1}" if digits.rstrip("0") == "1" else digits
