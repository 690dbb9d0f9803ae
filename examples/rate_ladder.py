"""Rates the ladder's rungs and the named levels, by matches between them.

    python3 examples/rate_ladder.py target/release/plyboard 400 --size 6

Each rung plays that many games against the rung below it, and each level against the
two rungs nearest to it. The script prints the Elo ratings in the order that each game's
`src/rules/NAME/offer.rs` has them. Each match's score goes to standard error.

    python3 examples/rate_ladder.py --levels 351,442,826,940,972 PROGRAM 1184

This rates a new version of a ladder on the scale that its board already has. The five
named levels keep the ratings given, and each rung plays all of them.
"""

import argparse
import json
import math
import subprocess
import sys
from dataclasses import dataclass
from itertools import pairwise

RUNGS = [f"strength{number}" for number in range(1, 11)]
LEVELS = ["random", "easy", "medium", "hard", "expert"]
# The rating of the first rung, which sets the scale.
FIRST_RATING = 800.0
# No player is rated this high.
HIGHEST_RATING = 3400
# A short match against this rung gives a first guess at a level's rating.
TRIAL_RUNG = "strength4"
TRIAL_GAMES = 40
# At a second a move, expert's games take long, so it plays only this many.
EXPERT_GAMES = 24


@dataclass
class Settings:
    """What the command line asks for."""

    program: str
    games: int
    # The flags that choose the game, such as ["--size", "6"].
    flags: list[str]
    # The ratings that the named levels are to keep, if they have any yet.
    levels: list[float] | None


def read_levels(text: str) -> list[float]:
    """Reads the ratings of the named levels, which have commas between them."""
    ratings = [float(word) for word in text.split(",")]
    if len(ratings) != len(LEVELS):
        raise argparse.ArgumentTypeError(f"give a rating for each of {LEVELS}")
    return ratings


def read_settings() -> Settings:
    """Reads the settings from the command line."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--levels", type=read_levels, help="the ratings that the named levels keep"
    )
    parser.add_argument("program", help="the path of plyboard")
    parser.add_argument("games", type=int, help="the games in each match")
    parser.add_argument(
        "flags", nargs=argparse.REMAINDER, help="more flags for `plyboard match`"
    )
    arguments = parser.parse_args()
    return Settings(
        arguments.program, arguments.games, arguments.flags, arguments.levels
    )


def match_score(settings: Settings, player: str, opponent: str, games: int) -> float:
    """Plays a match, and returns the share of the points that `player` scored."""
    command = [settings.program, "match", player, opponent, "--ballots", "--json"]
    command += ["--seed", "1", "--games", str(games), *settings.flags]
    finished = subprocess.run(command, check=True, stdout=subprocess.PIPE)
    score: float = json.loads(finished.stdout)["score"]
    print(f"{player} against {opponent}: {score:.1%}", file=sys.stderr)
    return score


def elo_lead(settings: Settings, player: str, opponent: str, games: int) -> float:
    """Plays a match, and returns the Elo points by which `player` is the stronger."""
    score = match_score(settings, player, opponent, games)
    # One draw is added, or a player who won every game would be infinitely far ahead.
    score = (score * games + 0.5) / (games + 1)
    return 400 * math.log10(score / (1 - score))


def rate_rungs(settings: Settings) -> dict[str, float]:
    """Returns the rating of each rung, from its match against the rung below."""
    ratings = {RUNGS[0]: FIRST_RATING}
    for lower, upper in pairwise(RUNGS):
        lead = elo_lead(settings, upper, lower, settings.games)
        ratings[upper] = ratings[lower] + lead
    return ratings


def two_nearest_rungs(rungs: dict[str, float], rating: float) -> list[str]:
    """Returns the two of the rated `rungs` that are nearest to `rating`.

    There are only ten, so it sorts them all: O(n log n) time and O(n) space.
    """
    nearest_first = sorted(rungs, key=lambda rung: abs(rungs[rung] - rating))
    return nearest_first[:2]


def rate_level(settings: Settings, level: str, rungs: dict[str, float]) -> float:
    """Returns the rating of `level`, from matches against the rated `rungs`."""

    def rating_against(rung: str, games: int) -> float:
        """Returns the level's rating by one match against `rung`."""
        return rungs[rung] + elo_lead(settings, level, rung, games)

    if level == "expert":
        # With no flags the game is 4x4 checkers, where expert answers at once.
        games = EXPERT_GAMES if settings.flags else settings.games
        return rating_against(RUNGS[-1], games)
    guess = rating_against(TRIAL_RUNG, TRIAL_GAMES)
    nearest = two_nearest_rungs(rungs, guess)
    ratings = [rating_against(rung, settings.games) for rung in nearest]
    return sum(ratings) / len(ratings)


def rate_among_levels(settings: Settings, rung: str, levels: list[float]) -> float:
    """Returns the rating at which `rung` should score what it does against `levels`.

    Ratings are few, so it tries every whole one: O(r) time and O(1) space for r.
    """
    scored = sum(match_score(settings, rung, name, settings.games) for name in LEVELS)

    def error(rating: int) -> float:
        """Returns how far the score expected of `rating` is from the real one."""
        expected = sum(1 / (1 + 10 ** ((level - rating) / 400)) for level in levels)
        return abs(expected - scored)

    return min(range(HIGHEST_RATING), key=error)


def main() -> None:
    """Rates the rungs and any levels that have no rating, and prints them all."""
    settings = read_settings()
    if settings.levels is None:
        rated = rate_rungs(settings)
        rungs = list(rated.values())
        levels = [rate_level(settings, level, rated) for level in LEVELS]
    else:
        levels = settings.levels
        rungs = [rate_among_levels(settings, rung, levels) for rung in RUNGS]
    print("rungs:", [round(rating) for rating in rungs])
    print("levels:", [round(rating) for rating in levels])


if __name__ == "__main__":
    main()
