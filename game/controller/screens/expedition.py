from game.controller.screens.base import ScreenContext
from game.controller.screens.campaign import MapScreen
from game.engine.campaigns import EXPEDITION


class ExpeditionScreen(MapScreen):  # goes once its callers have moved
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context, EXPEDITION)
