"""The commands of line mode that are not moves. Help and the manual list them from here.

Line mode is the game played by typed lines, without the full screen.
"""

from game.model.move import Usage
from game.model.words import TextEnum


class LineCommand(TextEnum):
    TODO = "todo"
    ROW = "row"
    COLUMN = "column"
    AROUND = "around"
    MARKS = "marks"
    REPEAT = "repeat"
    BOARD = "board"
    STATUS = "status"
    QUIET = "quiet"
    PAUSE = "pause"
    REVIEW = "review"
    SCORES = "scores"
    COACH = "coach"
    DRILL = "drill"
    EXPEDITION = "expedition"
    NEW = "new"
    RETRY = "retry"
    CONTINUE = "continue"


# For each command: what may be typed after its word (R is a row, C a column), and what it does.
LINE_COMMANDS = {
    LineCommand.TODO: Usage("", "say each unfinished number, what it needs and among which cells"),
    LineCommand.ROW: Usage("[R]", "say what is in one row"),
    LineCommand.COLUMN: Usage("[C]", "say what is in one column"),
    LineCommand.AROUND: Usage("[R C]", "say what a cell needs, and what is around it"),
    LineCommand.MARKS: Usage("", "say where your marks and notes are"),
    LineCommand.REPEAT: Usage("", "say the last answer again"),
    LineCommand.BOARD: Usage("", "print the board"),
    LineCommand.STATUS: Usage("", "say the score, what is left, the time and where the cursor is"),
    LineCommand.QUIET: Usage("", "stop or start printing the board after each move"),
    LineCommand.PAUSE: Usage("", "stop the clock until the next line"),
    LineCommand.REVIEW: Usage("", "judge each dig, once the game is over"),
    LineCommand.SCORES: Usage("", "say your records, and the dailies that you have won"),
    LineCommand.COACH: Usage("", "say how you do at each pattern"),
    LineCommand.DRILL: Usage("[PATTERN]", "practise a pattern, by default your weakest"),
    LineCommand.EXPEDITION: Usage("[N]", "say your stars and what is next, or start hunt N"),
    LineCommand.NEW: Usage(
        "[NAME]", "a game like this one, or such as 'expert', 'hunt deep', 'daily' or 'lesson1'"
    ),
    LineCommand.RETRY: Usage("", "play this board again"),
    LineCommand.CONTINUE: Usage("", "go on to the next lesson or hunt, or with a saved game"),
}
