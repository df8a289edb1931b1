"""Keep text as text in a file that people open in a spreadsheet."""

from collections.abc import Sequence


def as_text(cells: Sequence[str]) -> list[str]:
    """Mark a row's cells that a spreadsheet would take for formulas. The normaliser unmarks them.

    All get the same mark, or a dash that starts both sides would be read as one side's bullet.
    """
    mark = " " if any("'" in cell for cell in cells) else "'"
    return [mark + cell if cell.startswith(("=", "+", "-", "@")) else cell for cell in cells]
