import pytest

ANSWERS = {
    "mines4": {"0 0": "Boom!", "0 1": 1, "2 0": 3},
    "mines8": {
        "0 0": "Boom!",
        "6 0": "Boom!",
        "1 0": 4,
        "3 7": 2,
        "0 7": 1,
        "7 7": 3,
        "6 1": 8,
        "5 3": 3,
    },
}


@pytest.mark.parametrize(
    ("name", "cell"), [(name, cell) for name in ANSWERS for cell in ANSWERS[name]]
)
def test_answers_with_and_without_prompts(cli, name, cell):
    answer = ANSWERS[name][cell]
    line = f"{answer}\n" if answer == "Boom!" else f"{answer} mines adjacent to this location\n"
    assert cli(f"sweep {name} {cell}") == (0, line, "")
    assert cli(f"sweep {name}", stdin=cell) == (0, f"Location to sweep: {line}", "")
    assert cli("sweep", stdin=f"{name}.txt\n{cell}\n") == (
        0,
        f"Name of mine file: Location to sweep: {line}",
        "",
    )


@pytest.mark.parametrize("cell", ["4 2", "0 4", "-1 0", "0 -1"])
def test_a_cell_off_the_board(cli, cell):
    assert cli(f"sweep mines4 {cell}") == (2, "This location does not exist!\n", "")


def test_a_missing_file_is_told_before_any_location_is_asked(cli):
    assert cli("sweep", stdin="nothing\n0 0") == (
        2,
        "Name of mine file: This file does not exist!\n",
        "",
    )


@pytest.mark.parametrize(("radius", "mines"), [(2, 24), (3, 48), (999, 80)])
def test_a_radius_counts_a_square(cli, tmp_path, radius, mines):
    (tmp_path / "f").write_text("xxxxxxxxx\n" * 4 + "xxxxoxxxx\n" + "xxxxxxxxx\n" * 4)
    expected = f"{mines} mines within {radius} squares of this location\n"
    assert (
        cli(f"sweep f 4 4 --radius {radius}").out
        == cli(f"sweep f --radius {radius} 4 4").out
        == expected
    )


def test_all_prints_every_cell(cli):
    assert cli("sweep mines4 --all").out == "*100\n2332\n3***\n****\n"
    assert cli("sweep mines4 --all --radius 2").out == "* 4 4 3\n6 8 8 6\n6 * * *\n* * * *\n"


def test_bad_input(cli):
    assert "'a b'" in cli("sweep mines4 a b").refusal
    assert "--radius" in cli("sweep mines4 0 1 --radius 0").refusal
    assert "--all" in cli("sweep mines4 0 1 --all").refusal
    assert cli("sweep").status == 2


def test_a_mistyped_location_is_asked_for_again(cli):
    status, out, err = cli("sweep mines4", stdin="0 l\n\n0 1\n")
    assert (status, out) == (0, "Location to sweep: " * 3 + "1 mines adjacent to this location\n")
    assert "'0 l'" in err
    assert cli("sweep mines4", stdin="0 l\n")[:2] == (2, "Location to sweep: " * 2)
    off_the_board = "Location to sweep: This location does not exist!\n"
    assert cli("sweep mines4", stdin="4 2\n0 1\n") == (2, off_the_board, "")
