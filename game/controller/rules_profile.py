"""What the screen and line mode offer and say differently under classic rules and in a hunt.

In a hunt, open cells count the treasures around them as well as the traps. So it has odds of
treasure, and notes that say "no treasure here". It has no chord (digging all around a number).
"""

from typing import NamedTuple

from game.model.move import Action
from game.model.setup import Rules
from game.model.words import TextEnum


class OddsKind(TextEnum):
    """What a set of odds gives the chance of."""

    TRAP = "trap"
    TREASURE = "treasure"


class RulesProfile(NamedTuple):
    """The odds and the actions that are offered under one set of rules."""

    odds_kinds: tuple[OddsKind, ...]  # in the order in which the odds key shows them
    suggested_actions: tuple[Action, ...]  # what the player is told can be done to a cell
    unavailable_actions: tuple[Action, ...]  # left out of help


PROFILES = {
    Rules.CLASSIC: RulesProfile(
        odds_kinds=(OddsKind.TRAP,),
        suggested_actions=(Action.DIG, Action.MARK, Action.UNMARK, Action.CHORD),
        unavailable_actions=(),
    ),
    Rules.HUNT: RulesProfile(
        odds_kinds=(OddsKind.TRAP, OddsKind.TREASURE),
        suggested_actions=(Action.DIG, Action.MARK, Action.UNMARK, Action.NOTE),
        unavailable_actions=(Action.CHORD,),
    ),
}
PROFILES[Rules.SURVEY] = PROFILES[Rules.HUNT]
