from collections import Counter

import pytest

import hatred_nb as hn
from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.game import moments
from hatred_nb.lessons.puzzles import PUZZLES, best_line, grade, key_moves
from hatred_nb.solver import Solver
from tests.helpers import played, position_of, texts
from tests.pages import Page
from tools.mine_puzzles import finds

each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)


def beats_every_defence(game, strategy, proved, seat=0):
    """The engine plays out every reply to the strategy, which is trusted for nothing but its moves."""
    if game.over:
        return game.winner == seat
    at, view = position_of(game), game.view(game.to_move)
    key = at._replace(turn=0, centre=(), set_aside=())
    if key not in proved:
        moves = [strategy(view)] if at.seat == seat else distinct_moves(view)
        proved[key] = all(
            beats_every_defence(played(game.copy(), move), strategy, proved, seat) for move in moves
        )
    return proved[key]


@each_puzzle
def test_a_puzzle_is_a_forced_win_from_a_real_game_and_has_its_grade(puzzle):
    game, solver = puzzle.steps[0].position, Solver()
    assert (game.deal, len(game.moves), game.to_move) == (puzzle.origin.deal, puzzle.origin.moves, 0)
    assert game.view(0).stock_size == 0 and max(game.view(0).pile_sizes) <= 1
    assert beats_every_defence(game, solver.best_move, {})
    assert grade(solver.blind_chance(game.view(0))) == puzzle.grade


@each_puzzle
def test_greedy_play_loses_and_is_told_why_and_following_the_help_wins(puzzle):
    page = Page(hn.learn(puzzle.name))
    start, game = page.scene, page.widget.game
    shown = [
        card for group in start["seats"][1]["hand"]["groups"] for card in [group["rank"]] * group["size"]
    ]
    assert Counter(shown) == Counter(card.rank for card in game.view(1).hand)
    while page.widget.game is game:
        assert not game.over
        page.move(str(hn.bot("greedy")(game.view(0), None)))
    assert page.state["coach"]["remark"].startswith("That loses.")
    assert (page.scene, page.marks) == (start, {})
    assert beats_every_defence(game.copy(), Solver().best_move, {}, seat=1)

    while not page.state["coach"]["solved"]:
        page.ask("help")
        pointer = page.state["pointer"]
        page.move(page.state["offers"][pointer["source"]]["targets"][pointer["target"]][0]["move"])
    assert page.marks == {puzzle.steps[0].key: "helped"}


def test_there_are_enough_puzzles_of_each_grade_and_of_several_ideas():
    ideas = Counter()
    for puzzle in PUZZLES:
        solver = Solver()
        line = moments(best_line(solver, puzzle.steps[0].position))[puzzle.origin.moves :]
        ideas[next(key_moves(solver, line, 0)).idea] += 1
    assert len({puzzle.origin[:2] for puzzle in PUZZLES}) == len({puzzle.name for puzzle in PUZZLES}) >= 30
    assert min(Counter(puzzle.grade for puzzle in PUZZLES).values()) >= 10
    assert len(ideas) >= 5


def test_the_miner_finds_a_puzzle_in_its_game():
    origin = PUZZLES[0].origin
    assert origin in [find.origin for find in finds(origin.rules, origin.deal, origin.players, 16)]


def winning_lines(game, solver):
    if game.over:
        yield game.moves
    elif game.to_move == 1:
        yield from winning_lines(played(game.copy(), solver.best_move(game.view(1))), solver)
    else:
        for move in solver.winning_moves(game.view(0)):
            yield from winning_lines(played(game.copy(), move), solver)


def test_any_winning_line_is_accepted():
    puzzle = PUZZLES[0]
    lines = list(winning_lines(puzzle.steps[0].position, Solver()))
    assert len(lines) > 1
    for line in lines:
        page = Page(hn.learn(puzzle.name))
        while not page.widget.game.over:
            page.move(str(line[len(page.widget.game.moves)]))
        assert page.marks == {PUZZLES[0].steps[0].key: "alone"}
        assert page.state["coach"]["text"].startswith("You win! The key was")


def test_show_why_plays_the_loss_out_and_sets_the_puzzle_again():
    page = Page(hn.learn("puzzle-4", pace=0))
    start, game = page.scene, page.widget.game
    assert "refute" not in [button["request"]["do"] for button in page.state["coach"]["buttons"]]
    while page.widget.game is game:
        page.move(str(game.legal_moves[0]))
    remark, received = page.state["coach"]["remark"], len(page.received)
    page.ask("refute")
    shown = [frame["scene"] for state in page.received[received:] for frame in state.get("frames", ())]
    assert any(scene["seats"][1]["left"] == "0 cards left" for scene in shown)
    assert all(state["pace"] > 0 for state in page.received[received:] if "frames" in state)
    assert (page.scene, page.state["status"], page.state["coach"]["remark"]) == (start, "your-move", remark)
    assert texts(page.widget.game.moves) == texts(PUZZLES[3].steps[0].position.moves)
    page.ask("help")
    assert page.state["pace"] == 0


def test_the_map_counts_solved_puzzles_and_offers_the_next():
    page = Page(hn.learn())
    page.ask("stored", items={"step:puzzle-1:0": "alone", "step:puzzle-3:0": "helped"})
    counts = {course["title"]: course["count"] for course in page.state["courses"]}
    assert (counts["Easy puzzles"], page.state["buttons"][-1]["request"]["value"]) == ("2 of 12", "puzzle-2")
    assert (
        "<th>Easy puzzles</th><th>2 / 12</th><th>1</th>"
        in page.ask("summary", name="", date="")["download"]["text"]
    )
    with pytest.raises(ValueError, match=r"Did you mean “puzzle-\d+”"):
        hn.learn("puzzle-99")
