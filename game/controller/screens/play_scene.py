"""What the game screen remembers about a game, and the scene that it builds from that."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.controller.commentary import keeps_score, lesson_of, next_daily
from game.controller.move_guard import MoveGuard
from game.controller.screens.base import Screen
from game.controller.screens.board_screen import BoardState, SceneScreen
from game.controller.screens.commands import Command
from game.engine.session import Clock, Session
from game.model.grid import Cell
from game.model.position import MOST_STARS, Face, FaceKind, Position, Status
from game.model.setup import Deal, Rules
from game.model.words import cell_text, counted, percent
from game.storage.catalog import ShippedBoard
from game.view.figures import ending_legend, stage_tags, title_tags
from game.view.screen.bars import KeyHint
from game.view.screen.frame import LINE_BREAK, PLAIN, Style, StyledLine, StyledText, width_of
from game.view.screen.scene import Figure, OddsOverlay, Paragraph, Scene, game_figures
from game.view.screen.theme import Look
from game.view.screen.tiles import Aids, Tile, chip, face_chip, total_chip

if TYPE_CHECKING:
    from game.controller.ending import Ending, Explanation
    from game.controller.next_game import NextGame
    from game.solver.hint import Hint
    from game.view.screen.effects import Effect

_MOVES_WITH_A_LEGEND = 6


class PlayState(BoardState):
    def __init__(self, session: Session, *, is_newcomer: bool) -> None:
        super().__init__()
        self.session = session
        self.is_newcomer = is_newcomer
        self.lesson = lesson_of(session)
        self.stage = session.origin.stage
        self.title = ShippedBoard(self.stage.name).title.partition(": ")[2] if self.stage else ""
        self.move_guard = MoveGuard(session)
        self.hint: Hint | None = None  # the latest, kept until the next dig or undo
        self.odds_of: str | None = None  # "trap" or "treasure"
        self.odds_overlay: OddsOverlay | None = None
        self.effect: Effect | None = None
        self.suggestion: NextGame | None = None  # what the menu offers first
        self.knows_it_is_assisted = session.assisted
        self.ended_at: Cell | None = None  # where the cursor was
        self.ending: Ending | None = None  # stays None if the player stops it being worked out
        self.since_ending = Clock()
        self.ignores_enter_until = 0.0  # by that clock

    def show_odds(self, of: str | None) -> None:
        """Lay each covered cell's chance of a trap or a treasure over the board, or nothing."""
        self.odds_of = self.odds_overlay = None  # the player may interrupt the counting
        if of is None:
            return
        odds = self.session.odds()
        weights = odds.weights if of == "trap" else odds.treasure_weights or {}
        # Weights can be huge, and most cells share one, so each is divided only once.
        percent_of = {weight: percent(weight, odds.total) for weight in set(weights.values())}
        percentages = {index: percent_of[weight] for index, weight in weights.items()}
        self.odds_overlay = OddsOverlay(percentages, of_treasure=of == "treasure")
        self.odds_of = of

    def unmarked_proved_traps(self) -> list[Cell]:
        """Return the unmarked traps that the latest hint proves, up to any step on screen."""
        position = self.session.position
        if self.hint is None or position.is_over:
            return []
        from game.solver.proof.sentences import Role

        steps = self.hint.steps[: self.proof.shown + 1] if self.proof else self.hint.steps
        traps = [cell for step in steps for cell in step.proves(Role.TRAP)]
        return [cell for cell in traps if position.grid.index(cell) not in position.marks]


def play_scene(screen: SceneScreen, state: PlayState) -> Scene:
    position = state.session.position
    look = screen.look.at(state.stage)
    scene = Scene(
        position=position,
        tags=_tags(state),
        figures=game_figures(position, look, with_score=keeps_score(state.session)),
        message=state.message,
        keys=_keys(screen, state),
        next_page_key=screen.key_hint(Command.MORE),
        odds_overlay=state.odds_overlay,
        animation=state.effect.highlights_now() if state.effect else None,
        stage=state.stage,
    )
    if position.is_over:
        return _with_ending(scene, screen, state)
    if state.lesson:
        from game.controller.tutor import current_stage
        from game.view.screen.proof import draw_together

        highlights, text = draw_together(current_stage(state.session), position, look)
        return scene._replace(message=[*state.message, *text], highlights=highlights)
    return scene._replace(goals=_goals(state.session, look), message=_message(state, look))


def offer_paragraph(screen: Screen, key: KeyHint, template: str) -> Paragraph:
    """Return a sentence that can be clicked. Its "{instruction}" becomes, say, "Press c"."""
    text = template.format(instruction=f"Press {key.key}" if key.key else "Click here")
    return Paragraph([StyledText(text, screen.look.colours.gold, key.on_click)])


def _tags(state: PlayState) -> list[str]:
    if state.lesson:
        return [state.lesson.title]
    if state.stage:
        return [*stage_tags(state.stage), state.title]
    return title_tags(state.session)


def _goals(session: Session, look: Look) -> list[StyledLine]:
    """Return a line for each star. One that the player knows to be lost is dim.

    A lucky guess also loses stars, but dims nothing, or the player would learn what was provable.
    """
    position = session.position
    if not position.treasures:
        return []
    slips = "miss, guess or hint" if position.rules.miss_points else "guess or hint"
    goals = ["Find every treasure", f"with no {slips}", "and mark each provable trap"]
    needs_no_miss = session.origin.deal is Deal.FAIR or session.origin.stage
    within_reach = 1 if session.had_help or (needs_no_miss and position.misses) else MOST_STARS
    star = StyledText(look.symbols.empty_star, look.colours.gold)
    dim = look.colours.dim
    lost = [[StyledText(look.symbols.dot, dim), StyledText(goal, dim)] for goal in goals]
    return [*([star, StyledText(goal)] for goal in goals[:within_reach]), *lost[within_reach:]]


def _message(state: PlayState, look: Look) -> list[Paragraph]:
    """Return what has been said. Only if that is slight, or nothing, add standing advice."""
    session = state.session
    position = session.position
    message = state.message
    if state.is_newcomer and not state.stage and not session.log:
        task = "Dig for treasure" if position.treasures else "Open every safe cell"
        first_dig = " The first dig is safe." if session.first_dig_is_safe else ""
        words = StyledText(f"{task}, and avoid the traps.{first_dig}")
        message = [*message, Paragraph([words], optional=True)]
    if not all(paragraph.optional for paragraph in message):
        return message
    if state.odds_of:
        return [_how_to_read_odds(session, state.odds_of, look), *message]
    if state.stage and not message:
        message = [Paragraph([StyledText(state.stage.chapter.idea)])]
    if state.is_newcomer and position.opened and session.change_count < _MOVES_WITH_A_LEGEND:
        return [*message, _clue_legend(position.rules, look)]
    return message


def _clue_legend(rules: Rules, look: Look) -> Paragraph:
    two = Face(FaceKind.OPEN, traps=2)
    clues = [(face_chip(two, look, rules), "2 traps in the 8 cells around it")]
    if rules.counts_treasure:
        dull = face_chip(Face(FaceKind.COVERED), look, rules, Aids(dull=True))
        clues = [
            (face_chip(two._replace(buried=1), look, rules), "2 traps, 1 treasure"),
            (dull, "dull: no treasure"),
        ]
    if rules.has_lines:
        clues.append((total_chip(3, look), "3 left in its line"))
    width = max(width_of(sign) for sign, _ in clues) + 1
    pieces: list[StyledText] = []
    for sign, meaning in clues:
        gap = StyledText(" " * (width - width_of(sign)))
        pieces += [LINE_BREAK, *sign, gap, StyledText(meaning, look.colours.dim)]
    return Paragraph(pieces[1:], optional=True)


def _how_to_read_odds(session: Session, of: str, look: Look) -> Paragraph:
    colours, symbols = look
    surely = Tile(symbols.trap, colours.known_trap)
    never = Tile(symbols.safe, colours.safe)
    text = " is safe."
    if of == "treasure":
        surely = Tile(symbols.treasure, colours.treasure)
        never = Tile(symbols.no_treasure, colours.dull[0])
        text = " has none."
    if not session.odds().exact:
        text += " The rest are not exact: this is too hard to count."
    if session.first_dig_is_safe:
        text += " The first dig is safe all the same."
    pieces = [StyledText(f"Each cell's chance of a {of}. "), *chip(surely, look)]
    pieces += [StyledText(" is a sure one, and "), *chip(never, look), StyledText(text)]
    return Paragraph(pieces)


def _keys(screen: SceneScreen, state: PlayState) -> list[KeyHint]:
    """Return the keys that matter now. A short bar keeps the first few and the last two."""
    key = screen.key_hint
    position = state.session.position
    mark_them = (
        [key(Command.MARK_PROVED, "mark the traps")] if state.unmarked_proved_traps() else []
    )
    if state.proof:
        moves = [] if position.is_over else [key(Command.DIG), key(Command.MARK)]
        hint = [] if state.hint or position.is_over else [key(Command.HINT)]
        return [
            *screen.proof_keys(),
            *mark_them,
            *moves,
            *hint,
            key(Command.CLOSE),
            key(Command.QUIT),
        ]
    # For a racer's mouse, the restart keeps its place from the first frame to the ending.
    restart = [] if position.treasures else [key(Command.RESTART, "new game")]
    if position.is_over:
        keys = _keys_after_the_end(screen, state.ending) if state.ending else []
        return [*restart, *keys[len(restart) :], key(Command.NEW, "menu"), key(Command.QUIT)]
    keys = [*restart, key(Command.DIG), key(Command.MARK), key(Command.HINT), *mark_them]
    if state.odds_of:
        keys.append(key(Command.ODDS))
    elif state.is_newcomer and not state.session.log:
        keys.append(KeyHint(screen.keymap.cursor_keys_label, "move"))
    elif not position.rules.allows_chord:
        keys.append(key(Command.PENCIL, "note"))
    return [*keys[:4], key(Command.NEW, "menu"), key(Command.HELP), key(Command.QUIT)]


def _keys_after_the_end(screen: SceneScreen, ending: Ending) -> list[KeyHint]:
    key = screen.key_hint
    keys = [screen.enter_hint(ending.next_game.label)]
    if ending.explanation:
        keys.append(key(Command.HINT, "why"))
    if ending.loss:
        keys.append(key(Command.UNDO, "play on"))
    if ending.text_to_share:
        keys.append(key(Command.RETRY, "practice"))
    elif ending.stars != MOST_STARS and not ending.next_game.is_retry:
        keys.append(key(Command.RETRY))
    return [*keys, key(Command.REVIEW)]


def _with_ending(scene: Scene, screen: SceneScreen, state: PlayState) -> Scene:
    look = screen.look
    position = state.session.position
    ending = state.ending
    message = [_headline(state.session, ending.stars if ending else None, look), *scene.message]
    if ending is None:
        return scene._replace(message=message)

    def add(text: str, style: Style = PLAIN, *, optional: bool = False) -> None:
        message.append(Paragraph([StyledText(text, style)], optional))

    if ending.loss:
        verdict = _verdict(ending.loss, position, screen)
        message.append(verdict._replace(optional=bool(ending.statistics)))  # a racer's come first
    if ending.next_star:
        from game.view.screen.proof import draw_together

        highlights, advice = draw_together([ending.next_star.advice], position, look)
        scene = scene._replace(highlights=highlights)
        message += advice
    if ending.text_to_share:
        streak = f"Streak {counted(ending.streak, 'day')}. " if ending.streak else ""
        add(f"{streak}{next_daily()}", look.colours.good if streak else PLAIN)
        add("Quit to print a result to share.", look.colours.dim, optional=True)
    elif ending.news:
        add(" ".join(ending.news), look.colours.good, optional=bool(ending.suggestion))
    if ending.suggestion:
        menu = screen.key_hint(Command.NEW)
        message.append(offer_paragraph(screen, menu, ending.suggestion.template))
    elif ending.next_game.is_next_in_series:
        offer = offer_paragraph(screen, screen.enter_hint(""), ending.next_game.template)
        message.append(offer._replace(optional=True))
    elif state.is_newcomer and not (ending.won or ending.text_to_share or position.hides_layout):
        message.append(_ending_legend(position, look))
    results = [Figure(*statistic) for statistic in ending.statistics]
    return scene._replace(message=message, results=results, code=ending.code)


def _headline(session: Session, stars: int | None, look: Look) -> Paragraph:
    colours, symbols = look
    won = session.position.status is Status.WON
    words = "You win!" if won else "You resigned. You lose." if session.resigned else "You lose."
    line = [StyledText(f" {words} ", colours.win if won else colours.loss, unbreakable=True)]
    if stars is not None:
        full = StyledText(f"{symbols.full_star} ", colours.gold, unbreakable=True)
        empty = StyledText(f"{symbols.empty_star} ", colours.dim, unbreakable=True)
        line += [StyledText("  "), *[full] * stars, *[empty] * (MOST_STARS - stars)]
    if stars == MOST_STARS:
        line.append(StyledText(" Flawless.", colours.gold))
    return Paragraph(line)


def _verdict(loss: Explanation, position: Position, screen: SceneScreen) -> Paragraph:
    """Return the verdict on the losing dig, with a chip of the trap for the cells that it dug."""
    verdict = loss.steps[0]
    for mention in verdict.mentions:
        for cell in mention.cells:
            if position.face_at(cell).kind is FaceKind.TRAP_DUG:
                text = verdict.text.replace(mention.words, cell_text(cell))
                return screen.pointing_at(cell, position, text)
    return Paragraph([StyledText(verdict.text)])


def _ending_legend(position: Position, look: Look) -> Paragraph:
    line: list[StyledText] = []
    for face, name in ending_legend(position):
        line += face_chip(face, look, position.rules)
        line += [StyledText(f" {name} ", look.colours.dim, unbreakable=True), StyledText(" ")]
    return Paragraph(line, optional=True)
