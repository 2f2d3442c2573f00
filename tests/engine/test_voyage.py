from functools import cache

import pytest

import game
from game.engine.campaigns import CAMPAIGNS, VOYAGE
from game.engine.check import check_board
from game.engine.review import stars_of
from game.engine.session import Session
from game.model.move import Action, Move
from game.model.setup import Rules
from game.solver.grading import depth
from game.solver.grading.depth import Puzzle
from game.solver.odds import find_odds
from game.storage.catalog import ShippedBoard
from tests.support.naive import cells_of
from tools.expedition_rating import as_board
from tools.make_campaign import find_puzzle
from tools.plans import PLANS
from tools.voyage_ideas import Idea, Player, Rival, ideas_of_island
from tools.voyage_rating import routine_digs_at_end, turns_that_need

each_stage = pytest.mark.parametrize("stage", VOYAGE.stages, ids=lambda stage: stage.name)


@cache
def puzzle_of(stage):
    return Puzzle.of(game.load_board(stage.name))


def test_there_are_five_islands_of_six_with_titles_of_their_own():
    assert [stage.chapter_index for stage in VOYAGE.stages] == sorted([0, 1, 2, 3, 4] * 6)
    titles = {ShippedBoard(stage.name).title.partition(": ")[2] for stage in VOYAGE.stages}
    assert len(titles) == 30


@pytest.mark.parametrize("campaign", CAMPAIGNS, ids=lambda campaign: campaign.name)
def test_each_idea_is_one_short_line(campaign):
    assert max(len(chapter.idea) for chapter in campaign.chapters) <= 60


@each_stage
def test_each_survey_is_what_its_island_promises(stage):
    board = game.load_board(stage.name)
    island = stage.chapter_index + 1
    check = check_board(board)
    assert board.rules == "survey"
    assert check.perfect
    assert check.needs_lines
    assert check.snags >= island - 1
    assert all(board.count(*cell) for cell in cells_of(board.layout, "$"))
    puzzle = puzzle_of(stage)
    clumps = len(puzzle.sets.clumps(puzzle.treasures))
    if island >= 2:
        assert depth.leaps_in(puzzle, depth.hunt_turns(puzzle)) >= 2
        assert clumps >= 3
    if island >= 3:
        assert min(board.rows, board.cols) >= 8
        assert clumps >= 4


@each_stage
def test_each_survey_needs_its_islands_idea_and_no_later_one(stage):
    island = stage.chapter_index + 1
    turns = Player(puzzle_of(stage), ideas_of_island(island)).play()
    assert sum(turn.dug for turn in turns) == puzzle_of(stage).treasures
    assert routine_digs_at_end(turns) <= 2
    assert not Rival(puzzle_of(stage), lacking=Idea(island)).wins()


def test_no_two_surveys_have_the_same_climax():
    climaxes = []
    for stage in VOYAGE.stages:
        idea = Idea(stage.chapter_index + 1)
        turns = Player(puzzle_of(stage), ideas_of_island(idea)).play()
        climaxes.append(turns_that_need(idea, puzzle_of(stage), turns)[-1].story)
    assert climaxes == [plan.climax for plan in PLANS["voyage"]]
    assert len(set(climaxes)) == 30


@each_stage
def test_the_hints_lead_through_each_survey_in_short_steps(stage):
    session = Session(ShippedBoard(stage.name).origin())
    position = session.position
    assert position.opened
    while not position.is_over:
        hint = session.hint()
        assert hint.certain
        assert len(hint.steps) <= 10
        treasures_left = position.treasures_left
        session.play(hint.move)
        assert position.treasures_left == treasures_left - 1


@pytest.mark.parametrize("stage", VOYAGE.stages[::6], ids=lambda stage: stage.name)
def test_three_stars_are_to_be_had(stage):
    session = Session(ShippedBoard(stage.name).origin())
    position = session.position
    while not position.is_over:
        odds = find_odds(position)
        for index in set(odds.traps()) - position.marks:
            session.play(Move(Action.MARK, position.grid.cell(index)))
        session.play(Move(Action.DIG, position.grid.cell(max(odds.treasures()))))
    assert stars_of(session.record()).earned == 3


def test_the_script_finds_a_shipped_survey_again():
    plans = zip(VOYAGE.stages, PLANS["voyage"], strict=True)
    # The one that is quickest to find.
    stage, plan = min(plans, key=lambda pair: pair[1].steps * pair[1].treasures ** 2)
    puzzle, _ = find_puzzle(stage, plan)
    assert as_board(puzzle, Rules.SURVEY) == game.load_board(stage.name)
