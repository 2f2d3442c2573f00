"""How the board is drawn: its aids, its pictures, the cursor and the chips."""

import itertools

import pytest

from game.engine.campaigns import CAMPAIGNS
from game.engine.origin import fixed_origin
from game.model.board import Board
from game.model.move import Note
from game.model.position import Face, FaceKind
from game.model.setup import Rules
from game.solver.proof.sentences import HintStep, Mention, Phrasing, Role
from game.view.screen import sprites
from game.view.screen.game import chance_text
from game.view.screen.painter import TilePainter
from game.view.screen.proof import draw_step, draw_together
from game.view.screen.theme import ASCII, CONSOLE, NO_COLOUR, THEMES, UNICODE, Look, Tier
from game.view.screen.tiles import Aids, TileSize, aids_at, face_label, face_tile
from game.view.terminal import Abilities
from tests.support.fake_screen import BARE, RICH, WALL, dealt, screen_of
from tests.support.games import board_of

MEADOW = Look(THEMES["meadow"][Tier.MANY], UNICODE)
FIELD = "oxoo/ooo$/xooo/$oox"
WINDOWS = [(16, 40), (24, 80), (30, 100), (40, 140), (55, 200)]
LARGE_TILES = [TileSize(10, 4), TileSize(12, 5), TileSize(14, 6)]


def field(rules=Rules.CLASSIC, **options):
    return screen_of(fixed_origin(board_of(FIELD), rules=rules), **options)


def survey(layout=FIELD, surveyed=(("row", 0), ("row", 1), ("col", 0)), **options):
    plain = board_of(layout)
    board = Board(plain.grid, plain.contents, rules="survey", surveyed=surveyed)
    return screen_of(fixed_origin(board), **options)


def shown(screen, cursor=(0, 0), show_cursor=True, **changes):
    """Draw the screen's scene, with changes."""
    play = screen.top
    scene = play.scene()._replace(**changes)
    screen.draw(play.view.compose(scene, play.look, cursor, "", screen.size(), show_cursor))
    return screen


def aids(screen, cell):
    position = screen.session.position
    return aids_at(position, position.grid.index(cell))


def text_of(line):
    return "".join(piece.text for piece in line)


def pixels_of(patch, size):
    """Read a painted tile back into rows of colours."""
    rows = [[None] * size.width for _ in range(2 * size.height)]
    for y, left, piece in patch:
        for x, char in enumerate(piece.text, left):
            for half, inked in enumerate(("▀█", "▄█")):
                rows[2 * y + half][x] = piece.style.ink if char in inked else piece.style.paper
    return rows


def shape_of(pixels, colour):
    """Return the pixels of one colour as a sprite, cropped to them."""
    rows = ["".join("#" if pixel == colour else "." for pixel in row) for row in pixels]
    return cropped(rows)


def cropped(sprite):
    rows = [row for row in sprite if "#" in row]
    left = min(row.index("#") for row in rows)
    return [row[left:].rstrip(".") for row in rows]


def test_a_number_fades_when_nothing_is_left_to_do_and_not_when_it_can_be_chorded():
    screen = field().type("dig 0 0", "mark 0 1", "dig 1 0")
    assert aids(screen, (0, 0)) == Aids()
    assert aids(screen.type("dig 1 1"), (0, 0)) == Aids(finished=True)


def test_too_many_marks_show_on_any_number_and_on_a_0():
    screen = field().type("dig 0 0", "mark 1 1")
    assert aids(screen, (0, 0)) == Aids()
    assert aids(screen.type("mark 0 1"), (0, 0)) == Aids(overmarked=True)
    screen = screen_of("ooox/oooo/ooox/oox$", (16, 40), BARE).type("mark 0 0", "dig 1 1")
    assert screen.text_at((0, 1)) == "0!"


def test_in_a_hunt_a_number_is_finished_only_when_its_gold_number_is():
    screen = field(Rules.HUNT).type("dig 0 2", "mark 0 1")
    assert not aids(screen, (0, 2)).finished
    assert aids(screen.type("dig 1 3"), (0, 2)).finished


def test_ground_is_dull_beside_a_cell_with_no_gold_number_and_a_miss_leaves_a_trace():
    screen = field(Rules.HUNT).type("dig 0 2", "dig 0 0")
    cells = list(itertools.product(range(4), repeat=2))
    assert [cell for cell in cells if aids(screen, cell).dull] == [(0, 1), (1, 0), (1, 1)]
    assert aids(screen, (0, 0)).miss
    screen = field(Rules.HUNT).type("dig 1 2", "dig 1 3")
    assert aids(screen, (2, 1)).dull
    assert not aids(screen, (1, 3)).miss
    assert not aids(field().type("dig 0 0"), (1, 1)).dull


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("tier", Tier)
@pytest.mark.parametrize("symbols", [UNICODE, CONSOLE, ASCII])
def test_each_aid_shows_in_a_glyph_or_a_colour(theme, tier, symbols):
    two = Face(FaceKind.OPEN, 2)
    covered = Face(FaceKind.COVERED)
    states = [
        *((two, each) for each in (Aids(), Aids(finished=True), Aids(overmarked=True))),
        (two, Aids(miss=True)),
        (two._replace(treasure=True), Aids()),
        (covered, Aids()),
        (covered, Aids(dull=True)),
        *((covered._replace(note=note), Aids()) for note in Note),
        (covered._replace(note=Note.A), Aids(dull=True)),
    ]
    look = Look(THEMES[theme][tier], symbols)
    for width in (3, 4, 5, 7):
        looks = {tuple(face_label(face, look, Rules.HUNT, width, each)) for face, each in states}
        assert len(looks) == len(states)


def test_a_note_in_a_hunt_says_no_treasure():
    hunt = field(Rules.HUNT, abilities=BARE).type("note 1 1").press("up")
    classic = field(abilities=BARE).type("note 1 1").press("up")
    assert (hunt.text_at((1, 1)), classic.text_at((1, 1))) == ("-", "?")


@pytest.mark.parametrize("size", WINDOWS)
@pytest.mark.parametrize("abilities", [BARE, RICH])
def test_the_cursor_stays_in_its_tile_and_a_click_moves_no_tile(size, abilities):
    screen = screen_of(dealt(rules="hunt"), size, abilities)
    view = screen.top.view
    points = list(itertools.product(*map(range, size)))
    before = [view.cell_at(*point) for point in points]
    screen.click((3, 3))
    assert screen.session.position.opened
    assert [view.cell_at(*point) for point in points] == before
    bare = shown(screen, show_cursor=False).cells
    top, left = view.board.layout.tiles_corner
    for cell in ((0, 0), (3, 3), (7, 7)):
        cells = shown(screen, cell).cells
        changed = [(y, x) for y, x in points if cells[y][x] != bare[y][x]]
        assert {view.cell_at(y, x) for y, x in changed if y >= top and x >= left} == {cell}


@pytest.mark.parametrize("colours", [MEADOW.colours, NO_COLOUR])
@pytest.mark.parametrize("symbols", [UNICODE, ASCII])
def test_a_dug_treasure_has_its_gem_beside_its_number(colours, symbols):
    for buried, width in ((0, 2), *itertools.product((0, 1), (3, 4, 5, 7))):
        face = Face(FaceKind.OPEN, 3, treasure=True, buried=buried)
        line = face_label(face, Look(colours, symbols), Rules.HUNT, width)
        gap = " " if colours is NO_COLOUR and width > 4 + 2 * buried else ""
        assert f"{symbols.treasure}{gap}3" in text_of(line)


@pytest.mark.parametrize("size", LARGE_TILES)
def test_large_tiles_draw_both_numbers_and_the_gem_and_the_cursor_hides_none(size):
    painter = TilePainter(MEADOW, size)
    for traps, dug, has_cursor in itertools.product(range(1, 9), (False, True), (False, True)):
        tile = face_tile(Face(FaceKind.OPEN, traps, dug, buried=2), MEADOW, Rules.HUNT)
        patch = painter.paint(tile, False) + painter.paint(tile, has_cursor)
        pixels = pixels_of(patch, size)
        assert shape_of(pixels, MEADOW.colours.badge.ink) == cropped(sprites.SHEETS[2]["2"])
        digits = [cropped(sheet[str(traps)]) for sheet in sprites.SHEETS if "1" in sheet]
        assert shape_of(pixels, tile.style.ink) in digits
        assert tile.style.ink != MEADOW.colours.cursor.paper
        inks = {colour for _, _, piece in patch for colour in piece.style[:2]}
        assert (MEADOW.colours.found_treasure.ink in inks) == dug


def test_a_win_is_a_picture_of_its_treasure():
    screen = field(Rules.HUNT, size=(40, 140)).type("dig 0 0", "mark 0 1", "dig 1 3", "dig 3 0")
    shown(screen, animation=None, highlights={})
    cells = itertools.product(range(4), repeat=2)
    pictures = {cell: tile.glyph for cell in cells if (tile := screen.picture_at(cell))}
    assert pictures == {(1, 3): "◆", (3, 0): "◆"}


@pytest.mark.parametrize("rules", Rules)
def test_the_classic_size_has_large_numbers_at_140_by_40(rules):
    screen = screen_of(dealt(rules=rules), (40, 140))
    assert screen.place_of((1, 0))[0] - screen.place_of((0, 0))[0] == 4


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("tier", Tier)
@pytest.mark.parametrize("width", [4, 5, 7])
def test_a_miss_and_too_many_marks_show_beside_a_badge(theme, tier, width):
    face = Face(FaceKind.OPEN, 1, buried=2)
    look = Look(THEMES[theme][tier], UNICODE)
    every_aid = (Aids(), Aids(miss=True), Aids(overmarked=True))
    lines = {tuple(face_label(face, look, Rules.HUNT, width, each)) for each in every_aid}
    assert len(lines) == len(every_aid)
    assert all("◇2" in text_of(line) or "²" in text_of(line) for line in lines)


def test_on_the_narrowest_tiles_every_number_keeps_to_one_column():
    every_aid = (Aids(), Aids(finished=True), Aids(overmarked=True), Aids(miss=True))
    for dug, buried, each in itertools.product((False, True), (0, 1), every_aid):
        face = Face(FaceKind.OPEN, 3, dug, buried)
        assert text_of(face_label(face, Look(NO_COLOUR, ASCII), Rules.HUNT, 2, each))[1] == "3"


def test_no_two_sprites_of_a_sheet_are_alike():
    for sheet in sprites.SHEETS:
        assert len(set(sheet.values())) == len(sheet)
        assert all(len(set(map(len, sprite))) == 1 for sprite in sheet.values())


@pytest.mark.parametrize("abilities", [BARE, Abilities(Tier.MANY, CONSOLE)])
def test_tiles_stay_small_where_there_are_no_half_blocks(abilities):
    screen = field(size=(55, 200), abilities=abilities)
    assert screen.place_of((1, 0))[0] - screen.place_of((0, 0))[0] == 3


@pytest.mark.parametrize("size", [(16, 40), (24, 80)])
def test_the_cursor_keeps_the_colours_of_its_cell(size):
    screen = screen_of(dealt(), size).type("mark 3 3")
    assert screen.style_at((3, 3)) == screen.colours.mark
    y, x = screen.place_of((3, 3))
    beside = {style.paper for _, style in screen.cells[y][x - 2 : x]}
    assert screen.colours.cursor.paper in beside


def test_each_chapter_has_its_own_ground_and_one_shade_of_dull_ground():
    screen = screen_of(dealt())
    stages = [stage for campaign in CAMPAIGNS for stage in campaign.stages if stage.ends_chapter]
    papers = {shown(screen, stage=stage).style_at((4, 4)).paper for stage in stages}
    assert len(papers) == len(stages)
    for scenery in MEADOW.colours.sceneries:
        (dull,) = {style.paper for style in scenery.dull}
        assert dull not in {style.paper for style in scenery.covered}


@pytest.mark.parametrize("size", [(16, 40), (18, 60)])
@pytest.mark.parametrize("abilities", [BARE, RICH])
def test_totals_stand_in_the_margins_and_count_down_and_fade(size, abilities):
    screen = survey(size=size, abilities=abilities).type("dig 0 0")
    sign = screen.top.look.symbols.buried

    def right_of(row):
        y, x = screen.place_of((row, 3))
        at = screen.lines[y].index(sign, x + 2)
        return screen.lines[y][at : at + 3].replace(" ", ""), screen.cells[y][at][1]

    assert right_of(1) == (f"{sign}1", screen.colours.badge)
    y, x = screen.place_of((0, 0))
    above = [line[x - 1 : x + 2].replace(" ", "") for line in screen.lines[1:y]]
    assert above[above.index("0") - 1] == f"{sign}1"  # just over the column's label
    assert [aids(screen, (row, 2)).dull for row in range(3)] == [True, False, False]
    screen.type("dig 1 3")
    assert right_of(1) == right_of(0) == (f"{sign}0", screen.colours.dim)


@pytest.mark.parametrize("size", WINDOWS)
@pytest.mark.parametrize("abilities", [BARE, RICH])
def test_the_largest_survey_is_shown_whole(size, abilities):
    layout = "/".join(["o" * 9 + "$"] * 9 + ["x" + "o" * 8 + "$"])
    screen = survey(layout, None, size=size, abilities=abilities).type("dig 9 1")
    board = screen.top.view.board
    assert (len(board.rows), len(board.cols)) == (10, 10)
    assert f"{screen.top.look.symbols.buried}10" in screen.words
    assert not screen.clipped


@pytest.mark.parametrize("abilities", [BARE, RICH])
def test_a_line_in_a_sentence_is_a_chip_and_is_lit(abilities):
    screen = survey(abilities=abilities).type("dig 3 2")
    position = screen.session.position
    say = Phrasing(position.grid)
    step = say.step(f"see {say.line(('row', 1))}")
    highlights, (paragraph,) = draw_together([step], position, screen.top.look)
    chip = paragraph.pieces[-3]
    cell_at = screen.top.view.cell_at
    assert chip.text == " row 1 "
    y, x = shown(screen, highlights=highlights).place_of((1, 3))
    assert chip.style in [style for _, style in screen.cells[y][x + 3 :]]
    for row in (1, 2):
        for col in range(4):
            y, x = screen.place_of((row, col))
            tile = [at for x, at in enumerate(screen.cells[y]) if cell_at(y, x) == (row, col)]
            if abilities is BARE:
                assert not any(style.reverse for _, style in tile)  # no cell is singled out
                assert (tile[0][0] == "_") == (row == 1)
            else:
                assert (chip.style.paper in {style.paper for _, style in tile}) == (row == 1)


def test_without_colour_a_chip_is_all_in_one_style():
    screen = field(Rules.HUNT, abilities=BARE).type("dig 0 2")
    step = HintStep((Mention(Role.NUMBER, ((0, 2),), "0 2"),), {}, {})
    _, (paragraph,) = draw_step([step], 0, screen.session.position, screen.top.look, [step])
    assert [(piece.text, piece.style.reverse) for piece in paragraph.pieces] == [(" 1+1 ", True)]


def test_the_name_and_the_bars_keep_their_places_however_many_tags_there_are():
    screen = shown(field(), tags=["treasure odds", *["A rather long tag"] * 4])
    assert screen.lines[0].startswith("  Trapsweeper   treasure odds")
    assert "quit" in screen.lines[-1]


@pytest.mark.parametrize(("tier", "pairs"), [(Tier.MANY, 255), (Tier.EIGHT, 63)])
@pytest.mark.parametrize("size", [(24, 80), (40, 140)])
def test_a_frame_stays_within_the_terminals_pairs_of_colours(tier, pairs, size):
    screen = screen_of(dealt(rules="hunt"), size, Abilities(tier, UNICODE)).type("dig 3 3")
    for keys in ("iii", "to", "o", [*":resign", "enter"]):
        cells = screen.press(*keys).cells
        assert len({(style.ink, style.paper) for row in cells for _, style in row}) <= pairs


@pytest.mark.parametrize("abilities", [BARE, RICH])
def test_a_chip_stands_only_for_the_cells_that_it_means(abilities):
    screen = field(abilities=abilities).type("dig 0 0", "mark 0 1", "mark 2 0")
    position = screen.session.position
    look = screen.stack[0].look

    def step(role, cell):
        return HintStep((Mention(role, (cell,), f"{cell[0]} {cell[1]}"),), {cell: role}, {})

    def drawn(steps, number):
        highlights, paragraphs = draw_step(steps, number, position, look, steps)
        return list(highlights), paragraphs[-1].pieces

    lit, sentence = drawn([step(Role.TRAP, (0, 1))], 0)
    assert lit == [position.grid.index((0, 1))]
    assert sentence[0].style != look.colours.mark

    steps = [step(Role.SAFE, (1, 0)), step(Role.SAFE, (1, 1))]
    assert "1 0" not in text_of(drawn(steps, 0)[1])
    assert "1 1" in text_of(drawn(steps, 1)[1])


@pytest.mark.parametrize(("percentage", "text"), [(1, ".1"), (4, ".1"), (15, ".2"), (99, ".9")])
def test_on_the_narrowest_tiles_no_chance_is_rounded_to_a_certainty(percentage, text):
    assert chance_text(percentage, width=2) == text


def test_an_image_of_a_survey_has_its_totals():
    pytest.importorskip("numpy")
    from game.gym import image_of

    screen = survey().type("dig 0 0")
    before = image_of(screen.session.position)
    after = image_of(screen.type("dig 1 3").session.position)
    side = len(before) // 5
    totals = [
        image[row * side : (row + 1) * side, -side:].tobytes()
        for image, row in ((before, 0), (before, 1), (before, 2), (after, 1))
    ]
    zero, one, unsurveyed, counted_down = totals
    assert len({zero, one, unsurveyed}) == 3
    assert counted_down == zero


def test_the_caret_stays_in_sight_in_a_long_prompt():
    typed = "a" * 50 + "b" + "c" * 50
    y, x = (screen := shown(field(size=(16, 40)), prompt=typed, prompt_caret=50)).caret
    assert screen.lines[y][x] == "b"


@pytest.mark.parametrize("abilities", [BARE, RICH])
@pytest.mark.parametrize("rules", Rules)
def test_a_clue_keeps_its_colour_and_letter_from_the_nudge_to_the_last_step(abilities, rules):
    screen = screen_of(dealt(rules=rules, logic="hard"), abilities=abilities).type("dig 3 3")
    repeats = 0
    for _ in range(6):
        seen = {}
        while not (screen.top.proof and screen.top.proof.at_end):
            highlights = screen.press("i").top.scene().highlights
            for cell in screen.top.proof.current_step.clues:
                lit = highlights[screen.session.position.grid.index(cell)]
                name = lit.letter if abilities is BARE else lit.style
                repeats += cell in seen
                assert seen.setdefault(cell, name) == name
        if screen.type(str(screen.top.state.hint.move)).session.position.is_over:
            break
    assert repeats


@pytest.mark.parametrize("size", [(16, 40), (24, 80)])
@pytest.mark.parametrize("abilities", [BARE, RICH])
def test_the_chip_in_an_ending_matches_one_cell_of_the_won_board(size, abilities):
    screen = screen_of(WALL, size, abilities).type("dig 0 0", "dig 2 1", "dig 2 2")
    shown(screen, animation=None, show_cursor=False)
    pieces = [piece for paragraph in screen.top.scene().message[1:] for piece in paragraph.pieces]
    (chip,) = [piece for piece in pieces if piece.unbreakable]
    cells = itertools.product(range(3), range(5))
    looks = {cell: (screen.text_at(cell), screen.style_at(cell)) for cell in cells}
    assert [cell for cell in looks if looks[cell] == (chip.text.strip(), chip.style)] == [(2, 1)]
    assert chip.text.startswith(" @") == (abilities is BARE)


def test_a_win_keeps_its_numbers_legible_and_drops_the_totals():
    screen = survey(size=(16, 40)).type("dig 0 0", "dig 0 2", "dig 1 3", "dig 3 0")
    shown(screen, animation=None, highlights={}, show_cursor=False)
    assert [screen.text_at(cell) for cell in ((0, 0), (3, 0))] == ["1", "◆1"]
    assert screen.style_at((0, 0)).ink == screen.colours.bright
    assert "◇" not in screen.words


@pytest.mark.parametrize("width", [7, 8])
def test_a_won_gem_is_a_picture_on_tiles_of_three_rows(width):
    tile = face_tile(Face(FaceKind.OPEN, 2, treasure=True), MEADOW, Rules.HUNT, Aids(won=True))
    painter = TilePainter(MEADOW, TileSize(width, 3))
    assert len(shape_of(painter.picture(tile), tile.style.ink)) == 5
    assert painter.paint(tile, False)[-1][-1].text == "2"


def test_without_colour_only_a_hint_is_inverted_while_it_shows():
    screen = screen_of(WALL, abilities=BARE).press("space")
    assert screen.style_at((0, 0)).reverse
    assert not screen.press("i").style_at((0, 0)).reverse
    assert screen.text_at((0, 0)).replace(" ", "") == "[.]"


def test_a_lettered_clue_reads_as_its_chip_on_tiles_of_four_columns():
    screen = field(Rules.HUNT, size=(14, 40), abilities=BARE).type("dig 0 2", "dig 1 2")
    assert screen.top.view.board.painter.size.width == 4
    clues = [(0, 2), (1, 2)]
    step = HintStep(tuple(Mention(Role.NUMBER, (cell,), "") for cell in clues), {}, {})
    highlights, (paragraph,) = draw_together([step], screen.session.position, screen.top.look)
    shown(screen, highlights=highlights)
    chips = text_of(paragraph.pieces).split()
    assert [screen.text_at(cell) for cell in clues] == chips == ["A1+1", "B1+1"]
    assert not shown(screen, (1, 2), highlights=highlights).style_at((1, 2)).reverse  # the cursor


def test_a_sign_that_names_a_group_says_so():
    position = field().type("dig 0 0").session.position
    say = Phrasing(position.grid)
    one, *two = map(position.grid.index, [(0, 1), (1, 0), (1, 1)])
    step = say.step(f"{say.cells(two)} can share {say.cells([one])}")
    _, (paragraph,) = draw_together([step], position, MEADOW)
    assert text_of(paragraph.pieces).split() == ["Cells", "▲", "can", "share", "cell", "▼", "."]


def test_no_chip_is_bare_punctuation():
    screen = field(Rules.HUNT).type("dig 0 0")
    position = screen.session.position
    for role, glyph in ((Role.GROUP, "■"), (Role.NO_TREASURE, "∅")):
        step = HintStep((Mention(role, ((1, 1),), "1 1"),), {}, {})
        _, (paragraph,) = draw_together([step], position, MEADOW)
        assert text_of(paragraph.pieces).strip() == glyph


@pytest.mark.parametrize("colours", [MEADOW.colours, NO_COLOUR])
def test_a_badge_never_runs_into_the_next_number_and_a_finished_one_is_ticked(colours):
    look = Look(colours, UNICODE)
    assert text_of(face_label(Face(FaceKind.OPEN, 2, buried=1), look, Rules.HUNT, 3)) == " 2¹"
    done = face_label(Face(FaceKind.OPEN, 2), look, Rules.HUNT, 3, Aids(finished=True))
    assert text_of(done) == (" 2✓" if colours is NO_COLOUR else " 2 ")


def test_a_goal_that_wraps_stays_clear_of_the_stars():
    screen = screen_of(dealt(rules="survey", size=(10, 10)))
    y, x = screen.place_of("☆")
    assert "".join(line[x] for line in screen.lines[y : y + 6]) == "☆ ☆ ☆ "
