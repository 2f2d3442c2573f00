import hashlib

import pytest

import game
from game.engine.origin import daily_origin
from game.model.setup import PRESETS, Rules
from tests.support import naive
from tests.support.games import board_of

HARD_SEEDS = {"classic": [-1, 0], "medium": [1], "expert": [1]}  # large ones are slow to deal
GOLDEN = {
    "classic": "9ba52c266159",
    "classic easy": "1de1a42df5f3",
    "classic medium": "b3aa466e1f8c",
    "classic hard": "2e24c53564cd",
    "medium": "506e8c44453e",
    "medium easy": "9fbcd768c0bd",
    "medium medium": "506e8c44453e",
    "medium hard": "0826213c1d25",
    "expert": "772a31ca7979",
    "expert easy": "8807e758e1b7",
    "expert medium": "772a31ca7979",
    "expert hard": "093abeca11e3",
}


def hunt_after(moves):
    played = game.Game(board_of("oooo/oooo/oox$/ooo$"), rules="hunt")
    return played, [played.play(move) for move in moves.split("/")][-1]


def test_the_second_number_counts_what_is_still_buried():
    played, _ = hunt_after("dig 0 0")
    assert played.state()["buried"][1:3] == [[0, 0, 1, 1], [0, 0, None, None]]
    played.play("dig 2 3")
    assert played.state()["buried"][1:3] == [[0, 0, 0, 0], [0, 0, None, 1]]


def test_a_miss_costs_five_but_the_first_dig_is_free_and_undo_gives_it_back():
    played, event = hunt_after("dig 0 0/dig 3 2")
    assert (event["result"], played.state()["score"], played.state()["misses"]) == ("opened", -5, 1)
    played.play("undo")
    assert (played.state()["score"], played.state()["misses"]) == (0, 0)


def test_there_is_no_chord():
    assert hunt_after("dig 0 0/mark 2 2/chord 1 2")[1]["result"] == "ignored"


def test_a_note_changes_nothing_else():
    played, event = hunt_after("dig 0 0/mark 2 2/undo/note 2 3/note 3 2/note 3 3/note 3 3")
    assert (event["result"], played.state()["notes"]) == ("noted", [[2, 3], [3, 2]])
    assert played.state()["grid"][2] == ["0", "1", "#", "#"]
    assert [played.play(move)["result"] for move in ("redo", "note 0 0", "dig 2 3")] == [
        "redone",
        "ignored",
        "treasure",
    ]
    assert played.state()["notes"] == [[3, 2]]


def golden(name):
    preset, _, logic = name.partition(" ")
    seeds = HARD_SEEDS[preset] if logic == "hard" else range(-1, 3)
    boards = [
        game.deal_board(rules="hunt", preset=preset, logic=logic or None, seed=seed)
        for seed in seeds
    ]
    text = "".join(str(board.under("classic")) for board in boards)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", GOLDEN)
def test_a_seed_gives_the_same_hunt_for_ever(name):
    """If this fails, users' seeds have changed. Mend the dealer, never these values."""
    assert golden(name) == GOLDEN[name]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_fair_hunt_opens_modestly_from_any_first_dig(preset):
    rows, cols, _, _ = PRESETS[preset]
    for seed, (row, col) in enumerate(
        [(0, 0), (0, cols // 2), (1, 1), (rows - 1, cols - 1), (4, 4)]
    ):
        played = game.Game.new(rules="hunt", preset=preset, deal="fair", seed=seed)
        played.play(f"dig {row} {col}")
        state = played.state()
        assert (state["grid"][row][col], state["treasures_found"]) == ("0", 0)
        assert sum(cell != "#" for line in state["grid"] for cell in line) <= rows * cols // 3


def test_treasure_is_not_much_likelier_beside_the_opening():
    ring, ring_treasures, covered = 0, 0, 0
    for seed in range(60):
        layout = game.deal_board(rules="hunt", seed=seed).layout
        model = naive.NaiveGame(layout)
        model.dig((4, 4))
        safe = naive.cells_of(layout, "o$") - model.dug
        beside = safe & set().union(*map(model.around, model.dug))
        ring, covered = ring + len(beside), covered + len(safe)
        ring_treasures += len(beside & model.treasures)
    assert (ring_treasures / ring) / (60 * 10 / covered) < 1.5


def test_the_daily_grows_harder_through_the_week():
    days = ("2026-12-21", "2026-12-23", "2026-12-26")
    assert [daily_origin(day, Rules.HUNT).grade for day in days] == ["easy", "medium", "hard"]


def test_autoplay_reports_its_misses(cli):
    fair = cli("autoplay --rules hunt --games 60 --seed 1 --jobs 1 --json").json
    assert (fair["wins"], fair["guesses"], fair["misses"]) == (60, 0, 0)
    assert cli("autoplay --rules hunt --deal safe --games 9 --seed 1 --json").json["misses"]


def test_a_hunt_is_recorded_as_format_2_and_its_review_names_a_needless_miss(cli, tmp_path):
    played = cli("--board hunt01 --moves - --record r --json", stdin="note 2 3\ndig 3 2").json
    assert (tmp_path / "r").read_text().startswith("trapsweeper record 2\nrules hunt\n")
    assert cli("--moves r --json").json | {"events": []} == played | {"events": []}
    (dig,) = cli("review r --json").json["digs"]
    assert (dig["verdict"], dig["miss"], dig["avoidable"]) == ("safe", True, True)
    assert "2 3 was provably a treasure" in cli("review r").out
    assert "other rules" in cli("--moves r --rules classic").refusal


def test_hunts_are_resumed_and_have_records_and_a_daily_of_their_own(cli):
    cli("--daily --plain", stdin="resign")
    cli("--daily --rules hunt --plain", stdin="mark 0 0")
    assert "assisted" not in cli("--resume --plain", stdin="resign").out
    records = cli("scores --json").json["records"]
    assert [(each["rules"], each["played"]) for each in records] == [("classic", 1), ("hunt", 1)]


def test_a_hunt_needs_treasures(cli):
    assert "needs treasures" in cli("--rules hunt --treasures 0").refusal
    assert "needs treasures" in cli("--rules hunt --board mines4").refusal


def test_a_default_hunt_takes_more_than_the_gold_numbers_one_by_one():
    for seed in range(20):
        layout = game.deal_board(rules="hunt", seed=seed).layout
        model, barren = naive.NaiveGame(layout), set()
        model.dig((4, 4))
        for cell in list(naive.cells_of(layout, "o$")) * 30:
            cells = model.around(cell) - model.dug - barren if cell in model.dug else set()
            if not cells & model.treasures:
                barren |= cells
            for other in cells if cells <= model.treasures else ():
                model.dig(other)
        assert model.status == "playing"
