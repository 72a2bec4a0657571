"""Published tables of expected scores. Scores are in hundredths, differences in whole points."""

from bisect import bisect_left

# FIDE Rating Regulations 8.1.2: the largest difference at which the favourite expects 50, 51, ...
_FIDE_LIMITS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162,
    170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374,
    391, 411, 432, 456, 484, 517, 559, 619, 735,
)  # fmt: skip

# FIDE Rating Regulations 8.1.1: the difference that a score of 50, 51, ... 100 stands for.
_FIDE_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)  # fmt: skip


def fide_expected(difference: int) -> int:
    """The score expected of a player who is `difference` points ahead (or behind, if negative)."""
    lead = bisect_left(_FIDE_LIMITS, abs(difference))
    return 50 + lead if difference >= 0 else 50 - lead


def fide_difference(half_points: int, games: int) -> int:
    """The rating difference that a score stands for. Its percentage is rounded half up."""
    percent = (100 * half_points + games) // (2 * games)
    return _FIDE_DIFFERENCES[percent - 50] if percent >= 50 else -_FIDE_DIFFERENCES[50 - percent]
