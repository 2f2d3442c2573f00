"""How the board is drawn: its aids, its pictures, the cursor and the chips."""

import itertools

import pytest
from game.view.screen.odds import odds_highlight

from game.engine.origin import fixed_origin
from game.model.position import Face, FaceKind
from game.model.setup import Rules
from game.solver.proof.sentences import HintStep, Mention, Role
from game.view import speech
from game.view.screen import sprites
from game.view.screen.frame import PLAIN
from game.view.screen.painter import AdjacentPapers, TilePainter
from game.view.screen.proof import draw_step
from game.view.screen.scene import OddsOverlay
from game.view.screen.theme import ASCII, CONSOLE, NO_COLOUR, THEMES, UNICODE, Look, Tier
from game.view.screen.tiles import NARROWEST, Aids, TileSize, aids_at, label, tile_of
from game.view.terminal import Abilities
from tests.support.fake_screen import BARE, RICH, dealt, screen_of
from tests.support.games import board_of

MEADOW = Look(THEMES["meadow"][Tier.MANY], UNICODE)
FIELD = "oxoo/ooo$/xooo/$oox"


def field(rules=Rules.CLASSIC, **options):
    return screen_of(fixed_origin(board_of(FIELD), rules=rules), **options)


def aids(screen, cell):
    position = screen.session.position
    return aids_at(position, position.grid.index(cell))


def text_of(line):
    return "".join(piece.text for piece in line)


def pixels_of(lines):
    """Read lines of half blocks back into rows of colours."""
    rows = []
    for _, line in sorted(lines.items()):
        chars = [(char, piece.style) for piece in line for char in piece.text]
        for inked in ("▀█", "▄█"):
            rows.append([style.ink if char in inked else style.paper for char, style in chars])
    return rows


def shape_of(pixels, colour):
    """Return the pixels of one colour as a sprite, cropped to them."""
    rows = ["".join("#" if pixel == colour else "." for pixel in row) for row in pixels]
    return cropped(rows)


def cropped(sprite):
    rows = [row for row in sprite if "#" in row]
    left = min(row.index("#") for row in rows)
    return [row[left:].rstrip(".") for row in rows]


def test_a_number_is_finished_or_overmarked_by_the_marks_even_if_they_are_wrong():
    screen = field().type("dig 0 0")
    assert aids(screen, (0, 0)) == Aids()
    assert aids(screen.type("mark 1 1"), (0, 0)) == Aids(finished=True)
    assert aids(screen.type("mark 0 1"), (0, 0)) == Aids(overmarked=True)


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
        (covered._replace(noted=True), Aids()),
    ]
    look = Look(THEMES[theme][tier], symbols)
    for width in (3, 4, 5, 7):
        tiles = [
            tile_of(face, look, width, has_treasure_numbers=True, aids=each)
            for face, each in states
        ]
        looks = {(tile.text, tile.style.ink, tile.style.paper) for tile in tiles}
        assert len(looks) == len(states)


def test_a_note_in_a_hunt_says_no_treasure():
    hunt = field(Rules.HUNT, abilities=BARE).type("note 1 1").press("up")
    classic = field(abilities=BARE).type("note 1 1").press("up")
    assert (hunt.text_at((1, 1)), classic.text_at((1, 1))) == ("-", "?")
    assert "no treasure" in speech.spoken_around(hunt.session.position, (1, 1))
    assert "no treasure" not in speech.spoken_around(classic.session.position, (1, 1))


@pytest.mark.parametrize("colours", [MEADOW.colours, NO_COLOUR])
@pytest.mark.parametrize("symbols", [UNICODE, ASCII])
def test_the_treasure_symbol_only_ever_counts_treasures_and_cells_stay_apart(colours, symbols):
    for traps, dug, buried, width in itertools.product((0, 3), (False, True), (0, 1), (3, 4, 5)):
        tile = tile_of(Face(FaceKind.OPEN, traps, dug, buried), Look(colours, symbols), width)
        text = text_of(label(tile, width))
        assert text[0] in " ("
        assert text.count("(") == text.count(")")
        assert text.partition(symbols.treasure)[2].strip() in ("", str(buried))


@pytest.mark.parametrize("size", [TileSize(9, 4), TileSize(11, 5), TileSize(13, 6)])
def test_large_tiles_draw_both_numbers_and_the_cursor_hides_neither(size):
    painter = TilePainter(MEADOW, size, has_seams=False, has_treasure_numbers=True)
    frame = MEADOW.colours.cursor.paper
    for traps, buried in itertools.product(range(9), range(1, 9)):
        face = Face(FaceKind.OPEN, traps, buried=buried)
        tile = tile_of(face, MEADOW, size.width, has_treasure_numbers=True)
        under_cursor = painter.cursor_lines(tile, AdjacentPapers())
        framed = pixels_of(under_cursor)
        assert {*framed[0], *(row[x] for row in framed for x in (0, -1))} == {frame}
        for lines in (painter.lines(tile, None), under_cursor):
            assert {len(text_of(line)) for line in lines.values()} == {size.width}
            pieces = [piece for line in lines.values() for piece in line]
            (badge,) = (piece.text for piece in pieces if piece.style == MEADOW.colours.badge)
            assert badge.replace(" ", "") in ("◆" * buried, f"◆{buried}")
            if traps:
                drawn = [cropped(sheet[str(traps)]) for sheet in sprites.DIGITS]
                assert shape_of(pixels_of(lines), tile.style.ink) in drawn


@pytest.mark.parametrize("rules", Rules)
def test_the_classic_size_has_large_numbers_at_140_by_40(rules):
    screen = screen_of(dealt(rules=rules), (40, 140))
    assert screen.place_of((1, 0))[0] - screen.place_of((0, 0))[0] == 4


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("tier", Tier)
@pytest.mark.parametrize("width", [4, 5, 7])
def test_a_miss_and_too_many_marks_show_beside_a_whole_badge(theme, tier, width):
    face = Face(FaceKind.OPEN, 1, buried=2)
    look = Look(THEMES[theme][tier], UNICODE)
    tiles = [
        tile_of(face, look, width, has_treasure_numbers=True, aids=each)
        for each in (Aids(), Aids(miss=True), Aids(overmarked=True))
    ]
    assert len({(tile.text, tile.style.paper) for tile in tiles}) == len(tiles)
    assert {tile.badge.text for tile in tiles} == {"◆2"}


@pytest.mark.parametrize("is_hunt", [False, True])
def test_on_the_narrowest_tiles_every_number_keeps_to_one_column(is_hunt):
    look = Look(NO_COLOUR, ASCII)
    every_aid = (Aids(), Aids(finished=True), Aids(overmarked=True), Aids(miss=True))
    for dug, each in itertools.product((False, True), every_aid):
        tile = tile_of(
            Face(FaceKind.OPEN, 3, dug), look, 2, has_treasure_numbers=is_hunt, aids=each
        )
        assert text_of(label(tile, 2)).index("3") == (0 if is_hunt else 1)


def test_no_two_sprites_of_a_sheet_are_alike():
    for sheet in (*sprites.DIGITS, *sprites.ICONS):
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


def test_each_scenery_has_its_own_ground_and_none_has_another_meaning():
    colours = MEADOW.colours
    grounds = [
        [style.paper for style in (*scenery.covered, *scenery.dull)]
        for scenery in colours.sceneries
    ]
    taken = {
        *colours.open_papers,
        colours.miss_paper,
        colours.dug_treasure[0].paper,
        colours.badge.paper,
    }
    screen = screen_of(dealt())
    play = screen.stack[0]
    for chapter, ground in enumerate(grounds):
        assert len(set(ground) - taken) == 4
        scene = play.scene()._replace(chapter_index=chapter)
        screen.draw(play.view.compose(scene, play.look, (0, 0), "", (24, 80)))
        assert [screen.style_at((4, col)).paper for col in (4, 5)] == ground[:2]
    assert len({ground[0] for ground in grounds}) == 5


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

    marks = draw_step([step(Role.TRAP, (0, 1))], 0, position, look)
    assert list(marks.highlights) == [position.grid.index((0, 1))]
    assert marks.paragraphs[-1].pieces[0].style != look.colours.mark

    steps = [step(Role.SAFE, (1, 0)), step(Role.SAFE, (1, 1))]
    assert "1 0" not in text_of(draw_step(steps, 0, position, look).paragraphs[-1].pieces)
    assert "1 1" in text_of(draw_step(steps, 1, position, look).paragraphs[-1].pieces)


@pytest.mark.parametrize(("percentage", "text"), [(1, ".1"), (4, ".1"), (15, ".2"), (99, ".9")])
def test_on_the_narrowest_tiles_no_chance_is_rounded_to_a_certainty(percentage, text):
    position = field().type("dig 0 0").session.position
    index = position.grid.index((1, 1))
    overlay = OddsOverlay({index: percentage})
    assert odds_highlight(overlay, position, index, MEADOW, PLAIN, NARROWEST).text == text
