"""The odds that the game screen lays over the board."""

from game.controller.rules_profile import PROFILES, OddsKind
from game.engine.event import FIRST_DIG_IS_SAFE
from game.engine.session import Session
from game.model.setup import Rules
from game.model.words import percent
from game.view.screen.scene import OddsOverlay
from game.view.screen.theme import Symbols


def kind_after(shown: OddsKind | None, rules: Rules) -> OddsKind | None:
    """Return the kind of odds (trap or treasure) to show next, or None (off) after the last."""
    cycle = [None, *PROFILES[rules].odds_kinds]
    return cycle[(cycle.index(shown) + 1) % len(cycle)]


def odds_overlay(session: Session, kind: OddsKind) -> OddsOverlay:
    """Return each covered cell's chance of holding a trap, or a treasure, as a percentage.

    Asking a session for its odds counts as help: a game in progress then sets no record.
    """
    odds = session.odds()
    of_treasure = kind is OddsKind.TREASURE
    weights = odds.treasure_weights if of_treasure else odds.weights
    assert weights is not None  # treasure odds are offered only under rules that count them
    # A cell's chance is its weight out of `odds.total`. Weights can be huge integers, and most
    # cells have the same weight, so each distinct weight is divided only once.
    percent_of = {weight: percent(weight, odds.total) for weight in set(weights.values())}
    percentages = {index: percent_of[weight] for index, weight in weights.items()}
    return OddsOverlay(percentages, of_treasure)


def odds_tag(session: Session, kind: OddsKind) -> str:
    """Return the words that name the overlay in the title bar."""
    if session.odds().exact:
        return f"{kind} odds"
    return f"{kind} odds, not exact"


def how_to_read_odds(session: Session, kind: OddsKind, symbols: Symbols) -> str:
    """Return the message that explains the overlay and its symbols."""
    if kind is OddsKind.TREASURE:
        certainties = f"{symbols.treasure} surely is one, and - is not"
    else:
        certainties = f"* surely is one, and {symbols.safe} is safe"
    text = f"Covered cells show their chance of a {kind}: {certainties}."
    if not session.odds().exact:
        text += " The rest are estimates: this is too hard to count."
    if session.first_dig_is_safe:
        text += FIRST_DIG_IS_SAFE
    return text
