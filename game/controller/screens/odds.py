"""The odds, as the game screen lays them over the board."""

from game.engine.narrate import FIRST_DIG_NOTE
from game.engine.session import Session
from game.model.words import percent
from game.view.screen.scene import OddsOverlay
from game.view.screen.theme import Symbols


def chances_in(session: Session, of_treasure: bool) -> OddsOverlay:
    odds = session.odds()
    weights = (odds.treasure_weights if of_treasure else None) or odds.weights
    by_weight = {weight: percent(weight, odds.total) for weight in set(weights.values())}
    return OddsOverlay({cell: by_weight[weight] for cell, weight in weights.items()}, of_treasure)


def how_to_read(session: Session, odds_overlay: OddsOverlay, symbols: Symbols) -> str:
    if odds_overlay.of_treasure:
        text = "Covered cells show their chance of a treasure: $ surely is one, and - is not."
    else:
        sure = f"* surely is one, and {symbols.safe} is safe"
        text = f"Covered cells show their chance of a trap: {sure}."
    if not session.odds().exact:
        text += " The rest are estimates: this is too hard to count."
    return text + FIRST_DIG_NOTE if session.first_dig_is_safe else text
