"""The emoji and other pictures that people paste for cells.

board/symbols.py and position_symbols.py say what each group means.
"""

# Squares form one group, since the same square means covered in one game and open in another.
SQUARES = (
    "\u25a0\u25a1\u25a2\u25aa\u25ab\u25fb\u25fc\u25fd\u25fe\u2610"  # small, black or white
    "\u2588\u2591\u2592\u2593"  # shaded blocks
    "\u2b1b\u2b1c\U0001f532\U0001f533"  # large, black or white
    "\U0001f7e6\U0001f7e7\U0001f7e8\U0001f7e9\U0001f7ea\U0001f7eb"  # coloured, but not red
)
QUESTION_MARKS = "\N{BLACK QUESTION MARK ORNAMENT}\N{WHITE QUESTION MARK ORNAMENT}"
FLAGS = "\N{TRIANGULAR FLAG ON POST}\N{BLACK FLAG}\N{WHITE FLAG}\N{FLAG IN HOLE}"
BOMBS = "\N{BOMB}\N{COLLISION SYMBOL}\N{CROSS MARK}"
TREASURES = "\N{GEM STONE}\N{MONEY BAG}"
