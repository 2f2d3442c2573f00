"""The campaigns: series of shipped boards, in chapters that each bring one idea."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from game.model.setup import Rules


class Chapter(NamedTuple):
    name: str
    idea: str  # what it teaches, in one sentence for the player


class Campaign(NamedTuple):
    name: str  # its boards are named after it, as in expedition01
    rules: Rules
    chapter_noun: str  # what the player calls a chapter
    chapter_size: int
    chapters: tuple[Chapter, ...]

    @property
    def stages(self) -> list[Stage]:
        count = len(self.chapters) * self.chapter_size
        return [Stage(self, number) for number in range(1, count + 1)]

    def next_stage(self, stars: Mapping[str, int]) -> Stage:
        """Return the first stage with the fewest stars, given each won board's stars by name."""
        return min(self.stages, key=lambda stage: stars.get(stage.name, 0))


class Stage(NamedTuple):
    """One board of a campaign."""

    campaign: Campaign
    number: int  # from 1

    @property
    def name(self) -> str:
        return f"{self.campaign.name}{self.number:02}"

    @property
    def chapter_index(self) -> int:
        return (self.number - 1) // self.campaign.chapter_size

    @property
    def chapter(self) -> Chapter:
        return self.campaign.chapters[self.chapter_index]

    @property
    def number_in_chapter(self) -> int:
        return (self.number - 1) % self.campaign.chapter_size + 1

    @property
    def ends_chapter(self) -> bool:
        return self.number_in_chapter == self.campaign.chapter_size


EXPEDITION = Campaign(
    "expedition",
    Rules.HUNT,
    chapter_noun="chapter",
    chapter_size=10,
    chapters=(
        Chapter("The Meadow", "Compare two treasure numbers that touch the same cells."),
        Chapter("The Marsh", "Find the traps too: where a trap is, no treasure can be."),
        Chapter("The Dunes", "Two numbers may leave no cell empty: then safe is treasure."),
        Chapter("The Glacier", "Count what is left: two numbers may have to share one."),
        Chapter("The Volcano", "Take three clues or more together: add and subtract."),
    ),
)

VOYAGE = Campaign(
    "voyage",
    Rules.SURVEY,
    chapter_noun="island",
    chapter_size=6,
    chapters=(
        Chapter("Palm Cay", "One clue's treasure may use up another's, wherever it lies."),
        Chapter("Gull Rock", "A line may want more than a number allows: look beyond it."),
        Chapter("Coral Ring", "A number may leave no cell empty: each is trap or treasure."),
        Chapter("Fern Island", "Add two clues together, and hold them against a third."),
        Chapter("Storm Head", "Add up the rows, or the columns: the rest lies outside them."),
    ),
)

CAMPAIGNS = (EXPEDITION, VOYAGE)

_STAGES = {stage.name: stage for campaign in CAMPAIGNS for stage in campaign.stages}


def stage_of(board_name: str | None) -> Stage | None:
    return _STAGES.get(board_name or "")
