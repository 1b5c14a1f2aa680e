"""Numbers and symbols as the text of a picture."""

from typing import Any

import numpy as np

_LOWERED = str.maketrans("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")
_WIDTHS = dict.fromkeys(" .,:;()|′'ijlft⟨⟩₀₁₂₃₄₅₆₇₈₉ᵢⱼₖr", 0.38) | dict.fromkeys(
    "−+=×<>≤≥→mwMW%½…", 0.88
)


def sub(*indices: Any) -> str:
    """Indices as a subscript.

    >>> "w" + sub(2, 0), "w" + sub(12, 3)
    ('w₂₀', 'w₁₂,₃')
    """
    parts = [str(index).translate(_LOWERED) for index in indices]
    return ("," if max(map(len, parts)) > 1 else "").join(parts)


def number(value: Any, signed: bool = False, scale: Any = 0) -> str:
    """A real, a complex number or a row, briefly.

    What is mere rounding beside `scale`, or beside the other components, shows as 0.

    >>> number(-0.5), number(2, signed=True), number(1 - 2j), number([1, 0])
    ('−0.5', '+2', '1−2i', '(1, 0)')
    """
    if isinstance(value, complex):
        re, im = (
            number(p, False, max(scale, abs(value))) for p in (value.real, value.imag)
        )
        imaginary = {"1": "", "−1": "−"}.get(im, im) + "i"
        if "0" in (re, im):
            return re if im == "0" else imaginary
        return re + ("" if im[0] == "−" else "+") + imaginary
    if not isinstance(value, float | int) and np.ndim(value):
        scale = max(scale, np.abs(value).max())
        parts = [number(part, False, scale) for part in value[:4]]
        return f"({', '.join(parts)}{', …' * (len(value) > 4)})"
    if abs(value) <= 1e-11 * scale:
        return "0"
    size = abs(value)
    digits = ".0f" if 1000 <= size < 1e7 else ".4g" if 10 <= size < 1000 else ".3g"
    return format(value, ("+" if signed else "") + digits).replace("-", "−")


def factor(value: Any) -> str:
    """A number as a factor of a product: in brackets."""
    text = number(value)
    return text if text[0] == "(" else f"({text})"


def count(n: int, thing: str) -> str:
    """`n` things, in words: "1 step", "2 steps"."""
    return f"{n:,} {thing}{'' if n == 1 else 's'}"


def width(text: str, size: float, bold: bool = False) -> float:
    """About how wide `text` is, in DejaVu Sans or Verdana."""
    return size * sum(_WIDTHS.get(c, 0.64) for c in text) * (1.13 if bold else 1)
